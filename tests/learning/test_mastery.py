import pytest

from nimroom import new_game, solve
from nimroom.learning.mastery import judge
from tests.support.people import finish, perfectly
from tests.support.simulated import (
    CHANGED,
    USUAL,
    game_memoriser,
    guesser,
    knower,
    opening_memoriser,
    share_found,
)


def badly(game, _mover):
    winning = solve(game).winning_moves
    return min(game.legal_moves(), key=lambda move: move in winning)


@pytest.mark.slow
def test_five_games_tell_knowing_from_guessing():
    assert share_found(guesser, [USUAL] * 5, 400) < 0.05
    assert share_found(knower, [USUAL] * 5, 400) > 0.9


@pytest.mark.slow
def test_memorising_shows_once_the_piles_change():
    starts = [USUAL] * 5 + [CHANGED] * 3
    assert share_found(knower, starts, 200) > 0.95
    assert share_found(opening_memoriser, starts, 200) < 0.05
    assert share_found(game_memoriser, starts, 200) < 0.15


@pytest.mark.parametrize("piles", ["1,2,3", "1,1", "0,1,1,1,1"])
def test_a_move_that_shows_nothing_is_not_counted(piles):
    game = new_game(piles=piles)
    assert judge(game.rules, game.position, game.play(game.legal_moves()[0]).position) is None


@pytest.mark.both_databases
def test_the_dashboard_and_csv_show_who_has_found_it(open_lesson):
    lesson = open_lesson("Ada", "Bo", "Cy")
    for name, choose in (("Ada", perfectly), ("Bo", badly)):
        pupil = lesson.pupils[name]
        for piles in ("9,12,14", "5,8,20", "7,10,11", "4,6,9"):
            finish(pupil.start(opponent="computer", piles=piles), {"1": pupil}, choose)
            finish(
                pupil.start(opponent="computer", piles=piles, level="easy"), {"1": pupil}, choose
            )
    cells = [cell["data-mastery"] for cell in lesson.dashboard().all("[data-mastery]")]
    assert cells == ["found", "not-yet", "too-few"]
    ada, _, cy = lesson.results().values()
    assert ada["nim_strategy"] == "has found it"
    assert ada["nim_kept_percent"] == "100"
    assert 0 < int(ada["nim_guessing_percent"]) < 100
    assert cy["nim_strategy"] == "too few moves"
    assert cy["nim_kept_percent"] == ""


@pytest.mark.both_databases
def test_helped_moves_do_not_count_and_mistakes_are_gathered(open_lesson):
    lesson = open_lesson("Ada", "Bo")
    ada, bo = lesson.pupils.values()
    lesson.do("rounds", pairing="computer", telling="moves")
    ada.play(ada.act(ada.my_game(), "hint"), "A2")
    ada.act(ada.start(opponent="computer"), "computer-move")
    ada.play(ada.start(opponent="computer", study="on"), "A2")
    ada.play(ada.start(), "A2")
    bo.play(bo.act(bo.play(bo.start(opponent="computer", piles="5,4,3"), "B1"), "undo"), "C2")
    bo.play(bo.my_game(), "C1")
    assert [row["nim_positions"] for row in lesson.results().values()] == ["0", "1"]
    [card] = lesson.teacher.get(f"{lesson.path}/mistakes").all(".card")
    assert card["data-position"] == "5,4,3"
    assert card["data-wrong"] == "2"
    assert "2 from pile C" in lesson.teacher.get(card.a["href"]).words("#winning-moves")
