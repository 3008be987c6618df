"""A short tour in Firefox and WebKit. To add a screen, add a test that takes `device`."""

from nimroom import solve
from tests.support.people import PASSWORD


def test_a_game_against_the_computer(device):
    device.open("/new?game=nim&opponent=computer")
    device.press("Start the game")
    board = device.board(position="3,4,5", turn=1)
    while board["turn"]:
        device.move(solve(piles=board["position"]).winning_moves[-1])
        board = device.next_turn(board)  # the page's script asks for the computer's move
    device.says("#status", "Player 1 wins!")


def test_a_game_on_two_devices(device, second_device):
    host, guest = device, second_device
    host.open("/new?piles=2,3&opponent=friend&player1=Alice")
    host.press("Play this")
    guest.open(host.attribute("#invite", "href"))
    guest.type("[name=name]", "Bob")
    guest.press("Accept")
    guest.board(seat=2)
    host.move("B1")
    guest.board(position="2,2", turn=2)
    guest.says("#announcer", "Your turn")
    guest.type("#move", "A2", enter=True)
    host.board(position="0,2", turn=1)
    host.move("B1")
    for each in (host, guest):
        each.says("#status", "Alice wins!")


def test_the_explorer(device):
    device.open("/explore?game=wythoff&piles=3,3")
    device.click("label:has([aria-label='1,2 loses'])")
    device.press("Check my guess")
    device.says("#check", "Look again at 2,1")
    device.click("label:has([aria-label='2,1 loses'])")
    device.press("Check my guess")
    device.says("#check", "Every mark is right")
    device.press("Show the answer")
    device.click("a[data-position='3,3']")
    device.says("#winning-moves", "AB3")


def test_signing_in_with_a_card(device, second_device):
    teacher, pupil = device, second_device
    teacher.open("/teacher/login")
    teacher.type("[name=password]", PASSWORD, enter=True)
    teacher.type("[name=title]", "Year 8", enter=True)
    teacher.press("Class list and cards")
    teacher.type("[name=names]", "Ivy")
    teacher.press("Check the names")
    teacher.press("Add them to the class")
    teacher.press("Print sign-in cards")
    pupil.open("/join")
    pupil.type("[name=code]", teacher.attribute("[data-name=Ivy]", "data-card"), enter=True)
    pupil.says("h1", "Hello, Ivy")
