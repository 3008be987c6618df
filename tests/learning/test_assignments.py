import pytest

from tests.support.routes import last_part
from tests.support.studying import (
    answer,
    answer_fields,
    follow_teacher,
    game_on,
    open_assignment,
    work_through,
)

DAY = 24 * 3600


@pytest.fixture
def lesson(open_lesson):
    return open_lesson("Ann", "Ben")


def scores(lesson, name):
    return {k: v for k, v in lesson.results()[name].items() if k.startswith("assignment")}


@pytest.mark.both_databases
def test_a_class_gets_the_same_puzzles_and_they_resume_on_any_device(lesson):
    ann, ben = lesson.pupils.values()
    page = lesson.do("assignments", game="equal", kind="puzzles", count=4)
    assert "Set for the whole class" in page.words("[role=status].good")
    first = game_on(open_assignment(ann))
    assert answer(ann, open_assignment(ann), right=False).one("#verdict")["data-right"] == "no"
    assert scores(lesson, "Ann")["assignment1_puzzles_status"] == "started"
    ann = lesson.sign_in("Ann")
    rest, end = work_through(ann, open_assignment(ann))
    assert "3 right out of 4" in end.words("#task-end")
    assert not ann.get("/lobby").all("a.assignment")
    assert scores(lesson, "Ben")["assignment1_puzzles_status"] == "not started"
    assert work_through(ben, open_assignment(ben))[0] == [first, *rest]
    assert list(scores(lesson, "Ann").values()) == ["finished", "3", "4"]
    assert "2 of 2 have finished" in lesson.dashboard().words("#under-way")
    assert "3 right out of 4" in lesson.teacher.get(page.path).words("#scores")


def test_puzzles_follow_the_last_rounds_rules_unless_others_are_given(lesson):
    ann = lesson.pupils["Ann"]
    lesson.do("rounds", game="takeaway", piles=10, max=5, last="loses")
    lesson.do("end-round")
    for route, fields, rules in (
        ("assignments", {}, ("takeaway", 5, False)),
        ("puzzles", {"game": "takeaway", "rung": 2}, ("takeaway", 5, False)),
        ("assignments", {"max": 4}, ("takeaway", 4, False)),
        (
            "assignments",
            {"game": "takeaway", "piles": "", "max": "", "last": ""},
            ("takeaway", 3, True),
        ),
    ):
        lesson.do(route, **fields)
        asked, _ = work_through(ann, open_assignment(ann))
        assert {(game.rules.key, game.rules.most, game.rules.last_wins) for game in asked} == {
            rules
        }
        assert len({game.position for game in asked}) == 5


@pytest.mark.parametrize("setup", [{"piles": "3,4,5"}, {"game": "chomp"}, {"piles": "999,998,5"}])
def test_no_set_repeats_a_position(lesson, setup):
    ann = lesson.pupils["Ann"]
    lesson.do("assignments", count=20, **setup)
    asked, _ = work_through(ann, open_assignment(ann))
    assert len({tuple(sorted(filter(None, game.position))) for game in asked}) == 20


def test_a_second_press_sets_nothing_twice_and_wipes_no_score(lesson, clock):
    ann = lesson.pupils["Ann"]
    first = lesson.do("puzzles", game="nim", rung=2)
    answer(ann, open_assignment(ann))
    again = lesson.do("puzzles", game="nim", rung=2)
    assert again.path == first.path
    assert "hasn't been set twice" in again.words()
    form = lesson.teacher.get(f"{lesson.path}/assignments").one("#new")
    assert len({lesson.teacher.submit(form, kind="checkup").path for _ in range(2)}) == 1
    assert len(ann.get("/lobby").all("a.assignment")) == 2
    clock(20 * 60)
    assert lesson.do("puzzles", game="nim", rung=2).path != first.path
    lesson.do("puzzles", game="nim", rung="")
    assert [a.text.strip() for a in ann.get("/lobby").all("a.assignment")] == ["Nim check-up"]
    assert scores(lesson, "Ann")["assignment1_puzzles_right"] == "1"


@pytest.mark.parametrize("kind", ["puzzles", "checkup"])
def test_only_the_first_answer_counts(lesson, kind):
    ann = lesson.pupils["Ann"]
    lesson.do("assignments", kind=kind)
    page = open_assignment(ann)
    refused = ann.post(page.path, move="Z9")
    assert (refused.status, game_on(refused)) == (422, game_on(page))
    assert ann.post(f"{page.path[:-1]}2", **answer_fields(page)).status == 409
    assert ann.get(f"{page.path[:-1]}3").path == page.path
    answer(ann, page, right=False)
    answer(ann, page, right=True)  # after Back, or from a second tab
    assert list(scores(lesson, "Ann").values()) == ["started", "0", "1"]


@pytest.mark.both_databases
def test_a_checkup_differs_for_each_pupil_and_settles_the_verdict(lesson):
    ann, ben = lesson.pupils.values()
    page = lesson.do("assignments", kind="checkup", piles="3,4,5", last="wins", send="on")
    assert game_on(follow_teacher(ann)) == game_on(open_assignment(lesson.sign_in("Ann")))
    ann = lesson.pupils["Ann"]
    anns, _ = work_through(ann, open_assignment(ann))
    bens, _ = work_through(ben, open_assignment(ben), lambda game: len(game.position) == 2)
    assert len({*anns} & {*bens}) <= 1
    assert max(len(anns), len(bens)) <= 12
    assert [row["nim_strategy"] for row in lesson.results().values()] == [
        "has found it",
        "getting there",
    ]
    assert "Has found two piles" in lesson.teacher.get(page.path).words("#scores")


def test_a_checkup_gives_nothing_away_while_it_runs(lesson, clock):
    ann, ben = lesson.pupils.values()
    lesson.do("settings", telling="why")
    lesson.do("assignments", kind="checkup")
    first = open_assignment(ann)
    for page in (first, answer(ann, first), ann.get(first.path), ann.get("/lobby")):
        assert not page.all("#verdict, .why, [data-right]")
        assert "right" not in page.words()
    practice = ann.start(opponent="computer", first=2)
    for asking in (lambda: ann.get("/api/analysis"), lambda: ann.get("/explore", mode="answer")):
        assert asking().status == 403
    assert ann.attempt(practice, "computer-move").status == 403
    assert ben.get("/api/analysis").status == 200
    clock(16 * 60)  # it has been left for now
    assert ann.get("/api/analysis").status == 200
    page = open_assignment(ann)
    assert ann.get("/api/analysis").status == 403
    work_through(ann, page)
    assert ann.get("/api/analysis").status == 200


def test_work_for_chosen_pupils_is_theirs_alone(lesson):
    ann, ben = lesson.pupils.values()
    lesson.do("assignments", pupil=last_part(lesson.pupil_path("Ann")), send="on")
    page = follow_teacher(ann)
    assert not ben.get("/lobby").all("a.assignment, #sent-to")
    assert ben.get(page.path).status == ben.post(page.path, move="A1").status == 404
    answer(ann, page)
    assert scores(lesson, "Ben")["assignment1_puzzles_status"] == "not set"


def test_a_due_date_is_shown_and_late_work_is_still_taken(lesson):
    ann = lesson.pupils["Ann"]
    page = lesson.do("assignments", count=1, due="2999-03-01")
    assert "reach from home" in page.words("#homework")
    assert "Due on 1 March 2999" in ann.get("/lobby").words("#tasks")
    work_through(ann, open_assignment(ann))
    lesson.do("assignments", count=1, due="2001-01-31")
    assert "Was due on 31 January 2001" in ann.get("/lobby").words("#tasks")
    work_through(ann, open_assignment(ann))
    assert list(scores(lesson, "Ann").values())[::3] == ["finished", "finished late"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"due": "31/01/2030"}, "not a date"),
        ({"due": "2030-02-30"}, "not a date"),
        ({"count": "21"}, "limit is 20"),
        ({"kind": "essay"}, "not one of"),
        ({"who": "chosen"}, "Tick at least one"),
        ({"game": "takeaway", "max": "1"}, "only 0 different"),
        ({"game": "subtraction", "amounts": "2", "kind": "checkup"}, "nothing to ask"),
    ],
)
def test_a_refused_assignment_names_its_cause_and_keeps_the_form(lesson, fields, cause):
    page = lesson.teacher.post(f"{lesson.path}/assignments", **{"piles": "17"} | fields)
    assert page.status == 422
    assert cause in page.alert
    assert page.one("[name=piles]")["value"] == "17"
    assert not page.one("#assignments")


def test_closing_keeps_the_scores_and_deleting_drops_them(lesson):
    ann = lesson.pupils["Ann"]
    path = lesson.do("assignments", kind="checkup", send="on").path
    page = answer(ann, open_assignment(ann))
    lesson.teacher.do(f"{path}/close")
    assert not ann.get("/lobby").all("a.assignment, #sent-to")
    assert "closed" in ann.post(page.path, **answer_fields(page)).alert
    assert scores(lesson, "Ann")["assignment1_checkup_answered"] == "1"
    lesson.teacher.do(f"{path}/close", closed="off")
    assert game_on(open_assignment(ann)) == game_on(page)
    for _ in range(2):
        lesson.teacher.do(f"{path}/delete")
    assert scores(lesson, "Ann") == {}
    assert "may have deleted" in ann.get(page.path).words()


def test_on_a_shared_device_an_old_page_cannot_answer_for_the_next_pupil(lesson):
    device = lesson.pupils["Ann"]
    lesson.do("assignments", kind="checkup")
    anns = open_assignment(device)
    lesson.sign_in("Ben", device, share="on")
    fields = {"pupil": anns.one("#puzzle [name=pupil]")["value"], **answer_fields(anns)}
    assert "now Ben's" in device.post(anns.path, **fields).alert
    assert scores(lesson, "Ben") == {}


def test_a_pause_stops_class_work_but_not_homework_and_a_stranger_is_asked_to_join(lesson, visitor):
    ann = lesson.pupils["Ann"]
    lesson.do("assignments")
    page = open_assignment(ann)
    lesson.do("settings", paused="on")
    assert ann.post(page.path, **answer_fields(page)).status == 409
    assert visitor.get(page.path).path == "/join"
    lesson.do("assignments", due="2999-01-01")
    assert answer(ann, open_assignment(ann)).one("#verdict")


def test_the_worksheet_is_the_same_work_on_paper(lesson):
    ann, teacher = lesson.pupils["Ann"], lesson.teacher
    sheet = teacher.get(lesson.do("assignments", count=7).one("#on-paper")["href"])
    asked, _ = work_through(ann, open_assignment(ann))
    assert [li["data-position"] for li in sheet.all("#sheet .questions li")] == [
        ",".join(map(str, game.position)) for game in asked
    ]
    sheet = teacher.get(
        lesson.do("assignments", game="takeaway", kind="checkup").one("#on-paper")["href"]
    )
    assert len(sheet.all("#sheet .questions li")) == 12
    assert len({strong.text for strong in sheet.all(".questions strong")}) == 4
    assert len({tag.text for tag in sheet.all("#key .tag")}) == 3
