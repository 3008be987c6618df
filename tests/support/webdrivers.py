"""The machine's own Firefox and WebKitGTK, driven by Selenium."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver

from tests.support.servers import free_port

_TOOLS = Path(__file__).parents[2] / ".tools" / "bin"  # where .ci/run puts geckodriver
_QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "browser.region.update.enabled": False,
    "browser.safebrowsing.downloads.remote.enabled": False,
    "browser.search.update": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,  # stops whatever the rest miss: the site is at 127.0.0.1
    "network.trr.mode": 5,
}


class Missing(Exception):
    """A browser or its driver is not installed."""


def _find(*names):
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    raise Missing(f"{Path(names[0]).name} is not installed")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _find("firefox-esr", "firefox")
    options.add_argument("-headless")
    for name, value in _QUIET_FIREFOX.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(_find(_TOOLS / "geckodriver", "geckodriver"), free_port())
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def _virtual_screen():
    command = [_find("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()


@contextmanager
def webkit():
    """The driver starts WebKitGTK's own small browser, which fetches nothing unasked."""
    program = _find("WebKitWebDriver")
    with _virtual_screen() as display:
        env = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1"}
        env["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # there is no graphics card
        service = webdriver.WebKitGTKService(program, free_port(), env=env)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver


ENGINES = {"firefox": firefox, "webkit": webkit}
