"""The teacher's own screens and materials."""
