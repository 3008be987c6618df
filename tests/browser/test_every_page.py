import pytest

from tests.support.chromium import PHONE, PROJECTOR, open_as
from tests.support.tour import tour


@pytest.mark.longest
def test_no_page_has_axe_violations_or_spills_sideways(browser, server, violations):
    faults = {}
    for name, person, path in tour(server):
        page = open_as(browser, person, path, **PHONE)
        for size, scheme in ((PHONE, "light"), (PROJECTOR, "dark")):
            page.set_viewport_size(size["viewport"])
            page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            spills = (
                page.evaluate("document.documentElement.scrollWidth") > size["viewport"]["width"]
            )
            if found := violations(page) + ["spills sideways"] * spills:
                faults[name, scheme] = found
        page.context.close()
    assert faults == {}
