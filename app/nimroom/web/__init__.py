"""The Flask application: views, form reading and security."""
