"""Every route, tried by everyone. A new route fails here until it is given an audience."""

import pytest

from tests.support.routes import every_route

OPEN = {
    *("static", "api.health", "start.home", "start.new", "start.create", "explorer.show"),
    *("puzzles.index", "puzzles.another", "puzzles.show", "puzzles.answer", "puzzles.challenge"),
    *("pupils.join_form", "pupils.join", "pupils.lobby", "pupils.leave"),
    *("teacher.login_form", "teacher.login"),
}
EVERYONE = {"stranger", "pupil", "classmate", "outsider", "teacher"}


def audience(endpoint, method):
    if endpoint in OPEN:
        return EVERYONE
    if endpoint == "api.analysis":
        return {"stranger", "teacher"}
    if endpoint in ("pupils.poll", "pupils.bar_poll"):
        return {"pupil", "classmate", "outsider"}
    if endpoint.startswith(("teacher.", "classes.", "materials.")):
        return {"teacher"}
    if endpoint.startswith(("invitations.", "start.discard")):
        return set()  # these are not for a class's games
    if endpoint in ("games.undo", "games.hint", "games.computer_move"):
        return set()
    assert endpoint.startswith(("games.", "review.")), f"{endpoint} has no audience"
    return {"pupil"} if method == "POST" else {"pupil", "classmate", "teacher"}


@pytest.mark.both_databases
@pytest.mark.parametrize("role", sorted(EVERYONE))
def test_each_route_answers_only_its_audience(app, open_lesson, person, role):
    lesson = open_lesson("Secret1", "Secret2", "Secret3", "Secret4", title="Secret class")
    lesson.do("rounds")
    (board, seats), (_, others) = lesson.tables()
    who = {
        "stranger": person(),
        "pupil": seats["1"],
        "classmate": others["1"],
        "outsider": open_lesson("Olly").pupils["Olly"],
        "teacher": lesson.teacher,
    }[role]
    last = (
        "games.resign",
        "classes.remove_pupil",
        "classes.delete",
        "teacher.logout",
        "pupils.leave",
    )
    routes = every_route(app, lesson, board)
    routes.sort(key=lambda route: last.index(route[0]) if route[0] in last else -1)
    for endpoint, method, path in routes:
        page = who.post(path, ply=board["ply"]) if method == "POST" else who.get(path)
        assert page.status < 500
        assert (page.status not in (403, 404)) == (role in audience(endpoint, method)), (
            method,
            path,
        )
        if role in ("stranger", "outsider"):
            assert "Secret" not in page.text
            assert lesson.code not in page.text


def test_every_post_needs_its_token(app, open_lesson):
    lesson = open_lesson("Ann")
    lesson.do("rounds")
    routes = every_route(app, lesson, lesson.pupils["Ann"].my_game())
    posts = [path for _, method, path in routes if method == "POST"]
    assert {lesson.teacher.post(path, csrf_token="").status for path in posts} == {400}


def test_a_poll_ticket_is_no_use_to_another_browser(open_lesson):
    lesson = open_lesson("Ann", "Ben")
    lesson.do("rounds")
    poll = lesson.pupils["Ann"].my_game()["poll"]
    assert open_lesson("Olly").pupils["Olly"].get(poll).status == 404
