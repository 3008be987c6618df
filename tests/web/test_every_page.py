"""The tour without a browser. `Page` checks each page as it arrives."""

from types import SimpleNamespace

import pytest

from tests.support.routes import route_shape, route_shapes
from tests.support.tour import tour

NOT_PAGES = {
    *("/static/*", "/healthz", "/api/analysis", "/classes/*/results.csv"),
    *("/games/*/poll", "/lobby/poll", "/lobby/bar/poll", "/classes/*/*/poll"),
    "/puzzles/*/*",  # redirects to a puzzle
}


@pytest.mark.longest
@pytest.mark.usefixtures("open_lesson")
def test_the_tour_reaches_every_page(app, person):
    routes, drawn = app.url_map.bind("localhost"), set()
    for name, who, path in tour(SimpleNamespace(person=person)):
        page = who.get(path)
        assert page.status == (404 if name == "missing" else 200), name
        assert page.text.startswith("<!DOCTYPE"), name
        if page.status == 200:
            rule, _ = routes.match(page.path, return_rule=True)
            drawn.add(route_shape(rule.rule))
    assert drawn == route_shapes(app, "GET") - NOT_PAGES
