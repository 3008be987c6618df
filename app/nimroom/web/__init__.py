"""The site: Flask, and the WSGI layers in front of it."""
