"""For every route, a form that succeeds and the scene in which it does."""

from dataclasses import dataclass
from functools import cached_property
from itertools import count

from tests.support.people import PASSWORD, Lesson


class Scenes:
    """Each scene gives who sends the form, and the values for its {placeholders}."""

    def __init__(self, person, open_lesson):
        self.person, self.open_lesson, self.numbers = person, open_lesson, count(1)

    @cached_property
    def _first_lesson(self):
        return self.open_lesson()

    def _lesson(self, *names):
        lesson = Lesson.open(self.person, names, teacher=self._first_lesson.teacher)
        return lesson, {"class_id": lesson.path.rpartition("/")[2], "ages": "8-11"}

    def guest(self):
        # An address each, to stay clear of the limits on guessing.
        guest = self.person(address=f"2001:db8:{next(self.numbers):x}::1")
        return guest, {"game": "nim", "rung": 1, "find": 1, "choose": 3, "file": "icon.svg"}

    def _game(self, *moves, **setup):
        guest, _ = self.guest()
        board = guest.play(guest.start(**setup), *moves)
        return guest, {"game_id": board["id"], "ply": board["ply"]}

    def game(self):
        return self._game("A1", game="equal")

    def chomp_game(self):
        return self._game(game="chomp")

    def finished_game(self):
        return self._game("A1", "B1", piles="1,2")

    def host(self):
        return self._game(opponent="friend")

    def invited(self):
        return self.guest()[0], self.host()[1]

    def joining(self):
        return self.guest()[0], {"code": self._first_lesson.code, "number": next(self.numbers)}

    def puzzle(self):
        guest, values = self.guest()
        button = guest.get("/puzzles/nim/1/1").one("#board button[name=move]")
        return guest, values | {"move": button["value"]}

    def signing_in(self):
        assert self._first_lesson  # which sets the password
        return self.guest()

    def one_pupil(self):
        lesson, values = self._lesson("Ann")
        return lesson.teacher, values

    def signed_in(self):
        return self.open_lesson().teacher, {}

    def teacher(self):
        lesson, values = self._lesson("Ann", "Ben")
        values["pupil_id"] = lesson.pupil_path("Ann").rpartition("/")[2]
        return lesson.teacher, values | {"screen": "dashboard"}

    def pupil(self):
        return self._lesson("Ann")[0].pupils["Ann"], {}

    def in_a_round(self):
        lesson, values = self._lesson("Ann")
        lesson.do("rounds")
        return lesson.teacher, values | {"game_id": lesson.pupils["Ann"].my_game()["id"]}

    def _setting(self, game):
        lesson, _ = self._lesson("Ann", "Ben")
        lesson.do("rounds", game=game, format="choose")
        boards = [(pupil, pupil.my_game()) for pupil in lesson.pupils.values()]
        [(setter, board)] = [(p, b) for p, b in boards if b.one("form[action$='/piles']")]
        return setter, {"game_id": board["id"], "ply": board["ply"]}

    def setting_piles(self):
        return self._setting("nim")

    def setting_a_bar(self):
        return self._setting("chomp")

    def choosing(self):
        guest, _ = self.guest()
        board = guest.do("/puzzles/nim/challenge")
        return guest, {"game_id": board["id"], "ply": board["ply"]}


@dataclass(frozen=True)
class Form:
    method: str
    path: str
    scene: object
    fields: dict
    varied: tuple  # the fields worth changing: those that no other form for the route covers
    once: str  # what uses the scene up: being "sent", being "accepted", or nothing

    def __str__(self):
        return " ".join([self.method, self.path, *self.varied[:1]])


def get(path, scene=Scenes.guest, /, only=(), **fields):
    return Form("GET", path, scene, fields, only or tuple(fields), "")


def post(path, scene=Scenes.guest, /, only=(), once="accepted", **fields):
    return Form("POST", path, scene, fields, only or tuple(fields), once)


def with_setups(make, path, scene=Scenes.guest, /, **fields):
    """Some games read fields that the others ignore."""
    return [
        make(path, scene, game="nim", piles="3,4,5", last="wins", dignity="on", **fields),
        make(path, scene, only=("max",), game="takeaway", max="3"),
        make(path, scene, only=("amounts",), game="subtraction", amounts="2,5"),
        make(path, scene, only=("rows", "cols"), game="chomp", rows="3", cols="4"),
    ]


GAME, CLASS = "/games/{game_id}", "/classes/{class_id}"
PUPIL, PLY = CLASS + "/pupils/{pupil_id}", "{ply}"
OPTIONS = {"level": "easy", "random": "off"}

FORMS = [
    *map(get, ("/", "/healthz", "/static/{file}", "/puzzles", "/puzzles/{game}/{rung}")),
    get("/teacher/login"),
    *with_setups(get, "/new", opponent="computer", player1="Ann", first="2"),
    *with_setups(get, "/api/analysis"),
    *with_setups(get, "/explore", mode="guess", at="1,2,3", slice="1", lose="1", check="on"),
    get("/explore", only=("at",), game="wythoff", piles="3,3", mode="answer", at="1,2"),
    *with_setups(
        post,
        "/games",
        **OPTIONS,
        opponent="human",
        player1="Ann",
        player2="Ben",
        first="1",
        study="off",
    ),
    get(GAME, Scenes.game, view="columns"),
    get(f"{GAME}/poll", Scenes.host, v="none"),
    get(f"{GAME}/review", Scenes.finished_game, move="1"),
    get(f"{GAME}/invite", Scenes.invited),
    post(f"{GAME}/invite", Scenes.invited, name="Ben"),
    post(f"{GAME}/moves", Scenes.game, ply=PLY, move="A1", also="B"),
    post(f"{GAME}/moves", Scenes.game, only=("pile", "count"), ply=PLY, pile="A", count="1"),
    post(f"{GAME}/moves", Scenes.chomp_game, only=("move",), ply=PLY, move="r2c2"),
    post(f"{GAME}/computer-move", Scenes.game, ply=PLY),
    post(f"{GAME}/undo", Scenes.game, ply=PLY),
    post(f"{GAME}/hint", Scenes.game, ply=PLY),
    post(f"{GAME}/piles", Scenes.setting_piles, ply=PLY, piles="2,3"),
    post(f"{GAME}/piles", Scenes.setting_a_bar, only=("rows", "cols"), ply=PLY, rows="3", cols="4"),
    post(f"{GAME}/starter", Scenes.choosing, ply=PLY, first="1"),
    post(f"{GAME}/resign", Scenes.host),
    post(f"{GAME}/rematch", Scenes.finished_game),
    post(f"{GAME}/discard", Scenes.game),
    get("/puzzles/{game}/{rung}/{find}", answered="1"),
    post("/puzzles/{game}/{rung}/{find}", Scenes.puzzle, move="{move}", also=""),
    post("/puzzles/{game}/{rung}/{choose}", order="first"),
    post("/puzzles/{game}/challenge"),
    get("/join", Scenes.joining, code="{code}", key=""),
    post("/join", Scenes.joining, once="sent", code="{code}", name="Pupil {number}", key=""),
    get("/lobby", Scenes.pupil),
    get("/lobby/poll", Scenes.pupil, v="none"),
    get("/lobby/bar/poll", Scenes.pupil, v="none"),
    post("/leave", Scenes.pupil),
    post("/teacher/login", Scenes.signing_in, once="sent", password=PASSWORD, wanted="/teacher"),
    post("/teacher/logout", Scenes.signed_in),
    post("/teacher/solver", Scenes.signed_in, once="", closed="on"),
    post("/classes", Scenes.signed_in, once="", title="Year 9"),
    get("/teacher", Scenes.signed_in),
    get("/teacher/lessons/{ages}", Scenes.teacher),
    *with_setups(get, "/teacher/worksheet", Scenes.signed_in, sheet="2"),
    *with_setups(get, "/teacher/discuss", Scenes.signed_in),
    *(
        get(CLASS + page, Scenes.teacher)
        for page in ("", "/projector", "/results.csv", "/mistakes", "/lessons/{ages}")
    ),
    get(CLASS + "/{screen}/poll", Scenes.teacher, v="none"),
    *with_setups(
        post,
        f"{CLASS}/rounds",
        Scenes.one_pupil,
        **OPTIONS,
        pairing="swiss",
        format="single",
        telling="winner",
        replaces="0",
        lesson="8-11",
    ),
    post(f"{CLASS}/end-round", Scenes.in_a_round),
    post(CLASS + "/games/{game_id}/award", Scenes.in_a_round, winner="1"),
    post(
        f"{CLASS}/settings",
        Scenes.teacher,
        once="",
        title="Year 9",
        telling="why",
        locked="on",
        paused="on",
        show_standings="on",
    ),
    post(f"{CLASS}/puzzles", Scenes.teacher, once="", game="nim", rung="2"),
    post(f"{CLASS}/address", Scenes.teacher, once="", address="192.0.2.1:8000"),
    post(f"{CLASS}/delete", Scenes.teacher),
    get(PUPIL, Scenes.teacher),
    post(f"{PUPIL}/rename", Scenes.teacher, once="", name="Anna"),
    post(f"{PUPIL}/return-code", Scenes.teacher, once=""),
    post(f"{PUPIL}/remove", Scenes.teacher),
]
