"""The machine's own Chromium or Chrome, driven by Playwright."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
CHROMEBOOK = {"viewport": {"width": 1366, "height": 650}}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}
_MAC_CHROME = Path("/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")


def find_chromium():
    names = (
        os.environ.get("CHROMIUM", "chromium"),
        "chromium-browser",
        "google-chrome",
        _MAC_CHROME,
    )
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def launch():
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=flags)
        yield browser
        browser.close()


def open_as(browser, person, path, **options):
    """A page in a new browser that has this person's cookies."""
    page = browser.new_context(**options).new_page()
    visit_as(page, person, path)
    return page


def visit_as(page, person, path):
    """Takes a page to `path`, with this person's cookies in place of its own."""
    base = person.http.base_url
    page.context.clear_cookies()
    page.context.add_cookies(
        [{"name": k, "value": v, "url": str(base)} for k, v in person.http.cookies.items()]
    )
    page.goto(str(base.join(path)))
