"""Whatever is typed into any field of any route, the answer is never a 500."""

from random import Random

import pytest

from nimroom.actions import limits
from nimroom.web.gateway import LARGEST_BODY
from tests.support.routes import every_route

FIELDS = [
    *("game", "piles", "max", "amounts", "rows", "cols", "last", "dignity", "player1", "opponent"),
    *("level", "first", "random", "ply", "move", "pile", "count", "also", "name", "code", "key"),
    *("title", "pairing", "format", "telling", "winner", "rung", "address", "order", "view"),
    *("mode", "at", "slice", "lose", "check", "sheet", "wanted", "v", "paused", "replaces"),
]
VALUES = [
    *(
        "",
        " ",
        "0",
        "1",
        "2",
        "-1",
        "0,0",
        "0,1",
        "3,4,5",
        "1,1,1,1",
        "5,0",
        "²",
        "1e3",
        "1_0",
        "\0",
    ),
    *("9" * 19, "9" * 5000, "1," * 3000, "A1", "Z9", "r1c1", "r0c0", "李", "<i>x</i>", "%s{{1}}"),
    *(
        "\r\nX: y",
        "on",
        "off",
        "chomp",
        "equal",
        "wythoff",
        "subtraction",
        "answer",
        "friend",
        "why",
    ),
]


@pytest.mark.both_databases
def test_no_route_fails_on_odd_values(app, open_lesson):
    lesson, rng = open_lesson("Ann", "Ben"), Random(5)
    lesson.do("rounds")
    pupil = lesson.pupils["Ann"]
    for who in (pupil, lesson.teacher):
        for game in (pupil.my_game(), who.start()):
            for _, method, path in every_route(app, lesson, game):
                if path.endswith(("/delete", "/remove", "/leave", "/logout", "/discard", "/login")):
                    continue
                for _ in range(5):
                    fields = {"ply": "0"} | {
                        rng.choice(FIELDS): rng.choice(VALUES) for _ in range(6)
                    }
                    page = who.post(path, **fields) if method == "POST" else who.get(path, **fields)
                    assert page.status < 500, (path, fields)
                    assert (
                        "<i>x</i>" not in page.text
                        or "json" in page.headers["Content-Type"]
                        or "csv" in path
                    )


@pytest.mark.parametrize("path", ["/explore", "/new", "/teacher/worksheet", "/teacher/discuss"])
def test_no_setup_page_fails_on_odd_positions(open_lesson, path):
    teacher, rng = open_lesson().teacher, Random(6)
    positions = ["0", "1", "2", "0,0", "1,0", "1,1", "2,0,0", "9,9", "999", "30,1", "1,1,1,1,1,1"]
    for _ in range(120):
        game = rng.choice(["nim", "takeaway", "subtraction", "wythoff", "equal", "chomp"])
        query = {"piles": rng.choice(positions), "at": rng.choice(positions), "dignity": "off"}
        query |= {"last": rng.choice(["wins", "loses"]), "mode": rng.choice(["guess", "answer"])}
        assert teacher.get(path, game=game, check="on", **query).status in (200, 422), (game, query)


def test_an_empty_bar_has_no_map(visitor):
    assert visitor.get("/explore", game="chomp", piles="0,0").status == 422


def test_oversized_bodies_are_refused(visitor):
    page = visitor.post("/games", piles="1" * LARGEST_BODY)
    assert page.status == 413
    assert "64 kB" in page.alert


def test_a_flood_of_new_games_is_refused_for_a_minute(person, monkeypatch, clock):
    monkeypatch.setattr(limits, "NEW_GAMES", limits.Limit("new games", "network", 3, 1))
    assert [person().post("/games").status for _ in range(4)] == [303, 303, 303, 429]
    assert person(address="192.0.2.9").post("/games").status == 303
    clock(61)
    assert person().post("/games").status == 303


def test_unknown_pages_and_methods_are_friendly(visitor):
    assert "no page here" in visitor.get("/games/%00").words("h1")
    assert "POST" in visitor.get("/games").headers["Allow"]
