"""The site: Flask, and the layers between it and the server."""
