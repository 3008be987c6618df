import pytest
from playwright.sync_api import expect

from tests.browser.test_playing import button, shows, start
from tests.support.chromium import PHONE


@pytest.mark.parametrize(
    ("setup", "move", "doomed", "position"),
    [
        ("game=kayles", "A2@4", 2, "3,5"),
        ("game=kayles&ring=on&piles=9", "A2@9", 2, "7"),
        ("game=octal", "A3@2", 3, "1,8"),
        ("game=takeaway&view=total", "A3", 0, "18"),
    ],
)
def test_a_finger_picks_and_confirms(window, setup, move, doomed, position):
    page = start(window, setup, **PHONE)
    button(page, move).tap()
    expect(page.locator(".doomed")).to_have_count(doomed)
    page.locator("[data-confirm]").tap()
    shows(page, position=position)


def test_pins_by_keyboard_stay_where_they_stood(window):
    page = start(window, "game=kayles")
    last = page.locator("[data-place='0-9']")
    before = last.bounding_box()
    button(page, "A1@1").focus()
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    shows(page, position="2,7")
    assert last.bounding_box() == before


@pytest.mark.parametrize("scripts", [True, False])
def test_a_game_is_made_by_ticking(window, scripts):
    page = window("/make?code=0.7", java_script_enabled=scripts)
    page.get_by_label("2 pins, as a whole row").check()
    if not scripts:
        page.get_by_role("button", name="Read my rule").click()
    expect(page.locator("#code")).to_have_text("0.71")
    assert "code=0.71" in page.input_value(".copy input")
    page.get_by_role("button", name="Play the perfect computer").click()
    expect(page.locator("#game #rule")).to_contain_text("a whole row of 2 pins")
    page.go_back()
    expect(page.locator("#code")).to_have_text("0.71")


def test_a_press_straight_after_typing_starts_the_game_that_was_typed(window):
    page = window("/make")
    page.fill("[name=piles]", "5,9")
    page.get_by_role("button", name="Two players").click()
    shows(page, position="5,9")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_typed_value_outlasts_a_look_at_the_answers(window, scripts):
    page = window("/explore/values?game=kayles", java_script_enabled=scripts)
    page.fill("#value-3", "7")
    page.get_by_role("link" if scripts else "button", name="Show the values").click()
    page.get_by_role("link", name="Back to my own").click()
    expect(page.locator("#value-3")).to_have_value("7")


def test_a_phone_shows_the_check_of_its_values(window):
    page = window("/explore/values?game=kayles", **PHONE)
    page.fill("#value-1", "2")
    page.get_by_role("button", name="Check my values").tap()
    expect(page.locator("#check")).to_be_in_viewport(ratio=0.9)
    expect(page.locator("#value-1")).to_be_in_viewport()


def test_the_setup_form_keeps_its_ticks_and_its_code_alike(window):
    page = window("/new")
    page.select_option("[name=game]", "octal")
    expect(page.get_by_label("Rows of pins")).to_be_visible()
    page.get_by_label("4 pins, from one end").check()
    expect(page.locator("[name=code]")).to_have_value("0.1372")
    page.get_by_role("button", name="0.07", exact=True).click()
    expect(page.locator("[data-spells] :checked")).to_have_count(3)
    page.select_option("[name=game]", "takeaway")
    expect(page.locator("[name=taken]")).to_be_hidden()
    page.select_option("[name=repeat]", "no")
    expect(page.locator("[name=taken]")).to_be_visible()


def test_values_are_typed_one_after_another(window):
    page = window("/explore/values?game=kayles")
    page.focus("#value-1")
    for size in (1, 2, 3):
        page.keyboard.type(f"{size}\n")
        expect(page.locator("#working")).to_have_attribute("data-size", str(size + 1))
        expect(page.locator(f"#value-{size + 1}")).to_be_focused()
    page.get_by_role("button", name="Check my values").click()
    expect(page.locator("#check")).to_contain_text("so far is right")
