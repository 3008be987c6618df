"""Finds text that a reader can't see whole."""

from pathlib import Path

_FIND = Path(__file__).with_suffix(".js").read_text("utf-8")


def layout_faults(page):
    return page.evaluate(_FIND, page.viewport_size["width"])
