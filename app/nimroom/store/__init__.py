"""Everything that is stored, in SQLite or PostgreSQL. All SQL lives here."""
