from playwright.sync_api import expect

from nimroom import solve
from nimroom.learning.puzzles import make_puzzle


def test_review(window, violations):
    page = window("/new?piles=1,3")
    page.get_by_role("button", name="Start the game").click()
    for ply, move in enumerate(("B1", "B2"), start=1):
        page.click(f"#board [value={move}]")
        expect(page.locator("#game")).to_have_attribute("data-ply", str(ply))
    page.get_by_role("link", name="Review").click()
    expect(page.locator("#turning-point")).to_contain_text("B3 would have won")
    page.get_by_role("link", name="Next").click()
    expect(page.locator(".now")).to_contain_text("kept the win")
    page.click("#why summary")
    assert violations(page) == []
    page.get_by_role("button", name="Play on from here").click()
    expect(page.locator("#game")).to_have_attribute("data-position", "1,2")


def test_explorer(window, violations):
    page = window("/explore?game=wythoff&piles=3,3")
    page.get_by_label("1,2 loses").check()
    page.get_by_role("button", name="Check my guess").click()
    expect(page.locator("#check")).to_contain_text("Look again at 2,1")
    assert violations(page) == []
    page.get_by_label("2,1 loses").check()
    page.get_by_role("button", name="Check my guess").click()
    expect(page.locator("#check")).to_contain_text("Every mark is right")
    page.get_by_role("link", name="Show the answer").click()
    page.click("[data-position='3,3']")
    expect(page.locator("#winning-moves")).to_contain_text("AB3")
    assert violations(page) == []


def test_puzzle(window, violations):
    page = window("/puzzles/chomp/2/1")
    assert violations(page) == []
    page.click(
        f"#board [value={solve(**make_puzzle('chomp', 2, 1).setup.fields()).winning_moves[0]}]"
    )
    expect(page.locator("#verdict")).to_contain_text("That's right")
    page.click("#why summary")
    assert violations(page) == []
    page.get_by_role("link", name="Next puzzle").click()
    expect(page.locator("#solved")).to_contain_text("1 of 3")
