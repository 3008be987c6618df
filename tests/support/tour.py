"""One of every kind of page, in a lifelike state."""

from random import Random

import nimroom
from tests.support.people import Lesson, finish

NAMES = ["Zoë", "李雷", "Amara", "Ben", "Carmen", "Dev", "Elif", "Finn", "Grace", "Hamza", "Ines"]
TYPED = ["Alice", "Bob", "W" * 40, "Year 8 maths"]  # all else that people type on the tour


def tour(server):
    """Yields a name, the person who is looking, and the path."""
    guest, rng = server.person(), Random(4)
    yield "start", guest, "/"
    yield "setup", guest, "/new?game=subtraction&amounts=2,5"
    for name, setup, move in [
        ("nim", {"player1": "Alice", "player2": "Bob"}, "A2"),
        ("takeaway", {}, "3"),
        ("subtraction", {}, "7"),
        ("wythoff", {}, "AB1"),
        ("equal", {}, "AC2"),
        ("chomp", {}, "r3c5"),
    ]:
        board = guest.play(guest.start(game=name, **setup), move)
        yield name, guest, board.path
        yield f"{name}-hint", guest, guest.act(guest.act(board, "hint"), "hint").path
    for name, setup in [
        ("endgame", {"piles": "1,1,5"}),
        ("lost", {"piles": "1,2,3", "last": "wins"}),
        ("mirror", {"game": "chomp", "rows": 4, "cols": 4}),
        ("staircase", {"game": "chomp", "rows": 2}),
    ]:
        board = guest.act(guest.act(guest.start(**setup), "hint"), "hint")
        yield f"{name}-hint", guest, board.path
    yield "challenge", guest, guest.do("/puzzles/nim/challenge").path
    yield "large", guest, guest.start(piles="999,61,25,7,0").path
    yield "long-bar", guest, guest.start(game="chomp", rows=6, cols=30).path
    board = guest.play(guest.start(piles="1,3,5,7", player1="W" * 40), "D3")
    yield "columns", guest, f"{board.path}?view=columns"
    yield "tall-columns", guest, guest.start(piles="25,12,3").path
    yield "numbers", guest, f"{board.path}?view=numbers"
    board = guest.play(
        guest.start(player1="Alice", player2="Bob"), "A2", "C3", "B2", "A1", "B1", "C2"
    )
    yield "ended", guest, f"{board.path}?view=rows"
    yield "review", guest, f"{board.path}/review?move=3"
    board = guest.start(opponent="friend", player1="Alice")
    yield "inviting", guest, board.path
    yield "invited", server.person(), f"{board.path}/invite"
    yield "unfinished", guest, "/"
    yield "explore-line", guest, "/explore?game=subtraction&lose=6&check=on"
    yield "explore-grid", guest, "/explore?game=wythoff&mode=answer&at=7,10"
    yield "explore-slices", guest, "/explore?game=nim&piles=3,4,9"
    yield "explore-bar", guest, "/explore?game=chomp&mode=answer"
    yield "ladders", guest, "/puzzles"
    yield "puzzle", guest, "/puzzles/nim/3/1"
    guest.do("/puzzles/nim/3/3", order="first")
    yield "puzzle-answered", guest, "/puzzles/nim/3/3?answered=1"
    guest.do("/puzzles/chomp/3/1", move="r1c2")
    yield "puzzle-refuted", guest, "/puzzles/chomp/3/1?answered=1"
    yield "missing", guest, "/nowhere"
    yield "join", guest, "/join"
    yield "login", guest, "/teacher/login"

    lesson = Lesson.open(server.person, NAMES, title="Year 8 maths")
    teacher, pupil = lesson.teacher, lesson.pupils["Zoë"]
    lesson.do("puzzles", game="nim", rung=2)
    yield "teacher", teacher, "/teacher"
    yield "projector", teacher, f"{lesson.path}/projector"
    yield "lobby", pupil, "/lobby"

    def choose(game, mover):
        return nimroom.computer_move(game, "perfect" if mover.name in NAMES[:4] else "easy", rng)

    for _ in range(3):
        lesson.do("rounds", piles="4,6,7", random="on", pairing="swiss")
        for board, seats in lesson.tables():
            finish(board, seats, choose)
    lesson.do("rounds", pairing="swiss")
    for number, (board, seats) in enumerate(lesson.tables()):
        if number == 4:
            finish(board, seats, choose)
        elif number and board["turn"] in seats:
            seats[board["turn"]].play(board, rng.choice(["A2", "B3", "C1"]))
    yield "dashboard", teacher, lesson.path
    yield "class-game", pupil, pupil.my_game().path
    yield "watching", teacher, pupil.my_game().path
    yield "pupil", teacher, lesson.pupil_path("Zoë")
    yield "mistakes", teacher, f"{lesson.path}/mistakes"
    yield "discuss", teacher, "/teacher/discuss?game=nim&piles=3,5,7"
    yield "lesson", teacher, f"{lesson.path}/lessons/11-14"
    yield "lesson-without-a-class", teacher, "/teacher/lessons/8-11"
    yield "young-lesson", teacher, f"{lesson.path}/lessons/8-11"
    yield "old-lesson", teacher, f"{lesson.path}/lessons/14-18"
    yield "lobby-after-games", lesson.pupils["Ben"], "/lobby"
    yield "worksheet", teacher, "/teacher/worksheet?game=wythoff"
    lesson.do("end-round")
    lesson.do("rounds", format="choose")
    yield "setting", pupil, pupil.my_game().path
    lesson.do("settings", paused="on", show_standings="on")
    yield "paused", pupil, "/puzzles"
    yield "standings", teacher, f"{lesson.path}/projector"
