import pytest

from tests.support.chromium import PHONE, PROJECTOR, visit_as
from tests.support.tour import tour

# A page that leads on to a game after a second or two must wait while it is checked.
STAY_PUT = """{
    const later = setTimeout;
    window.setTimeout = (run, wait, ...rest) => (wait >= 1000 ? 0 : later(run, wait, ...rest));
}"""


@pytest.mark.longest
def test_no_page_has_axe_violations_or_spills_sideways(browser, server, violations):
    faults, page = {}, browser.new_context(**PHONE).new_page()
    page.add_init_script(STAY_PUT)
    for stop in tour(server.person, server.data_dir):
        page.set_viewport_size(PHONE["viewport"])
        visit_as(page, stop.who, stop.path)
        assert page.url.endswith(stop.path), stop.name
        stop.go_on_in(page)
        assert page.locator(stop.shows).count(), stop.name
        for size, scheme in ((PHONE, "light"), (PROJECTOR, "dark")):
            page.set_viewport_size(size["viewport"])
            page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            spills = (
                page.evaluate("document.documentElement.scrollWidth") > size["viewport"]["width"]
            )
            if found := violations(page) + ["spills sideways"] * spills:
                faults[stop.name, scheme] = found
        page.goto("about:blank")  # or it would follow the class as the tour goes on
    page.context.close()
    assert not faults, "\n".join(map(str, faults.items()))
