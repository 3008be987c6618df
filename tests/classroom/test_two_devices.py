from concurrent.futures import ThreadPoolExecutor

import pytest

pytestmark = pytest.mark.both_databases


@pytest.fixture
def invited(person):
    host = person()
    board = host.start(opponent="friend", player1="Alice")
    return host, board, board.one("a#invite")["href"]


@pytest.fixture
def pair(person, invited):
    (host, board, link), guest = invited, person()
    guest.do(link, name="Bob")
    return host, guest, host.get(board.path)


def test_opening_the_link_takes_no_seat_and_latecomers_watch(person, invited):
    host, board, link = invited
    assert board.one(".qr svg")
    assert person().get(link).one("input[name=name]")
    assert host.do(link, name="Me again")["seat"] == "1"
    assert [person().do(link, name=name)["seat"] for name in ("Bob", "Eve")] == ["2", ""]
    assert "Eve" not in host.get(board.path).text


def test_the_short_code_works_too(person, invited):
    code = " ".join(invited[1].words("#invite-code").lower())
    assert person().do("/join", code=code, name="Bob")["seat"] == "2"


def test_of_simultaneous_acceptances_one_gets_the_seat(person, invited):
    with ThreadPoolExecutor() as pool:
        seats = list(pool.map(lambda n: person().do(invited[2], name=f"P{n}")["seat"], range(5)))
    assert sorted(seats) == ["", "", "", "", "2"]


def test_only_the_player_to_move_can_move_and_nobody_gets_help(person, pair):
    host, guest, board = pair
    assert [who.attempt(board, move="A1").status for who in (guest, person())] == [403, 403]
    assert [host.attempt(board, help).status for help in ("computer-move", "hint")] == [403, 403]
    board = host.play(board, "A1")
    assert [who.attempt(board, "undo").status for who in (host, guest)] == [403, 403]
    assert [who.get(f"{board.path}/review").status for who in (host, person())] == [409, 409]


def test_of_simultaneous_moves_exactly_one_counts(pair):
    host, _, board = pair
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda n: host.attempt(board, move=f"C{n}").status, range(1, 6)))
    assert sorted(answers) == [303, 409, 409, 409, 409]
    assert host.get(board.path)["position"] == f"3,4,{4 - answers.index(303)}"


def test_a_quiet_poll_is_one_read_and_a_change_brings_the_board(person, pair, statements):
    host, guest, board = pair
    poll = guest.get(board.path)["poll"]
    statements.clear()
    assert guest.get(poll).status == 204
    assert statements == ["SELECT"]
    host.play(board, "A2")
    fresh = guest.get(poll)
    assert fresh["position"] == "1,4,5"
    assert fresh["seat"] == "2"
    assert guest.get(fresh["poll"]).status == 204
    assert person().get(poll)["seat"] == ""


def test_resign_then_a_rematch_that_both_want(person, pair):
    host, guest, board = pair
    assert person().attempt(board, "resign").status == 403
    assert host.act(board, "resign")["winner"] == "2"
    assert guest.attempt(board, "resign").status == 422
    assert host.act(board, "rematch").path == host.act(board, "rematch").path == board.path
    assert "Alice would like a rematch" in guest.get(board.path).words()
    again = guest.act(board, "rematch")
    assert again["seat"] == "2"
    assert again["turn"] == "2"
    assert again["position"] == "3,4,5"
    assert host.get(board.path).one("#next-game")["href"] == again.path
    assert [link["href"] for link in guest.get("/").all("#unfinished a")] == [again.path]


def test_a_withdrawn_invitation_seats_nobody(person, invited):
    host, board, link = invited
    host.act(board, "resign")
    assert person().do(link, name="Bob")["seat"] == ""
    assert not host.get("/").one("#unfinished")
