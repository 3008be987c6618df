"""Codes, names, pairing and standings for a class. Pure."""
