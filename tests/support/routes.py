"""Flask's URL map, for tests that must leave no route out."""

import re


def route_shape(pattern):
    """A rule or a format string with a star for each variable, such as /games/*/moves."""
    return re.sub(r"<.*?>|\{.*?\}", "*", pattern)


def route_shapes(app, method):
    return {route_shape(rule.rule) for rule in app.url_map.iter_rules() if method in rule.methods}


def every_route(app, lesson, board):
    """The endpoint, method and a working path for everything in Flask's URL map."""
    values = {
        "class_id": lesson.path.rpartition("/")[2],
        "pupil_id": lesson.pupil_path(next(iter(lesson.pupils))).rpartition("/")[2],
        "game_id": board["id"],
        "variant": "nim",
        "rung": 1,
        "number": 1,
        "ages": "8-11",
        "screen": "dashboard",
        "filename": "icon.svg",
    }
    return [
        (rule.endpoint, method, rule.build((rule.defaults or {}) | values, append_unknown=False)[1])
        for rule in app.url_map.iter_rules()
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"})
    ]
