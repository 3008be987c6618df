"""The page that says what went wrong."""

from dataclasses import dataclass

from nimroom.actions.errors import NoSuchGame, NotAllowed, NotFound, NotNow, TooMany
from nimroom.present.forms import refusal_text
from nimroom.rules.errors import NimroomError
from nimroom.rules.message import Message, Value, message


@dataclass(frozen=True)
class ErrorPage:
    heading: Message
    advice: Value
    offers_joining: bool = False


NO_COOKIES = ErrorPage(
    message("Nimroom needs a cookie"),
    message(
        "Your browser didn't send one back, so we can't tell which games are yours. Allow cookies "
        "for this site, then go back, reload the page and try again. Nothing was changed."
    ),
)
EXPIRED = ErrorPage(
    message("That page had expired"),
    message(
        "It belonged to a session that has ended. Go back, reload the page and try again. "
        "Nothing was changed."
    ),
)
CONFLICT = ErrorPage(
    message("Two tabs did that at once"),
    message("The other one got there first. Go back and reload the page to see how things stand."),
)
LIST_TOO_LARGE = ErrorPage(
    message("That was too much to send"),
    message(
        "A class list can be up to 2 MB, and nothing was changed. "
        "Go back, and choose a file that holds only this class."
    ),
)
DAMAGED = ErrorPage(
    message("That can't be read"),
    message(
        "What was stored for this page is damaged. Other games are not affected. "
        "If it is a class game, ask your teacher to end the round."
    ),
)
BUSY = message("Nimroom is very busy. Nothing was changed. Please try again in a moment.")

_COULD_NOT = message("We couldn't do that")
_BY_STATUS = {
    404: ErrorPage(
        message("There's no page here"),
        message("Check the address for a slip, or start again from the front."),
    ),
    405: ErrorPage(
        message("That page can't be opened like this"),
        message("It belongs to a button. Go back and use the button."),
    ),
    408: ErrorPage(
        message("That didn't arrive whole"),
        message("The connection was too slow, so nothing was changed. Go back and try again."),
    ),
    413: ErrorPage(
        message("That was too much to send"),
        message("The limit is 64 kB, and nothing was changed. Go back and shorten it."),
    ),
    500: ErrorPage(
        message("Something went wrong"),
        message("It's our fault, not yours. Your games are safe. Go back and try again."),
    ),
    503: ErrorPage(
        message("Nimroom can't save right now"),
        message(
            "The server is too busy, or its database is full, locked or out of reach. Every move "
            "that you have seen on the board is safe. Try again in a moment, and tell your "
            "teacher if it goes on."
        ),
    ),
}
_HEADINGS = {
    NotFound: message("We can't find that"),
    NotAllowed: message("That isn't open to you"),
    NotNow: message("Not just now"),
    TooMany: message("Please slow down"),
}


def for_status(status: int) -> ErrorPage:
    advice = message("Your browser sent a request that we can't use. Go back and try again.")
    return _BY_STATUS.get(status, ErrorPage(_COULD_NOT, advice))


def for_refusal(refusal: NimroomError, has_session: bool, notice: Message | None) -> ErrorPage:
    if notice and isinstance(refusal, NoSuchGame):
        return ErrorPage(message("You are no longer signed in"), notice, offers_joining=True)
    if not isinstance(refusal, NoSuchGame):
        return ErrorPage(_HEADINGS.get(type(refusal), _COULD_NOT), refusal_text(refusal))
    advice = (
        message("It may have been discarded, or it belongs to another browser or class.")
        if has_session
        else message(
            "Your session may have expired, or cookies may be blocked. "
            "A one-screen game is kept only for the browser that started it."
        )
    )
    return ErrorPage(message("We can't find that game"), advice)
