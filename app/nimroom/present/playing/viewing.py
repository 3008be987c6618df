"""What the request adds to a game."""

from typing import NamedTuple

from nimroom.present import links
from nimroom.present.address import Address
from nimroom.present.links import Url, url
from nimroom.rules.notation import Layout


def screen_query(big: bool, from_class: str) -> dict[str, str]:
    if not big:
        return {}
    return {"screen": "big", **links.from_class(from_class)}


class Viewing(NamedTuple):
    layout: Layout
    address: Address | None  # for invitations and sharing, which a class game doesn't offer
    whole_history: bool
    used_extra_form: bool
    big: bool
    from_class: str  # whose projector the big screen goes back to
    voter: str  # on a shared device, who has asked to vote

    @property
    def query(self) -> dict[str, str]:
        return screen_query(self.big, self.from_class)

    def other_size(self, game_id: str) -> Url:
        if self.big and self.from_class:
            return url("screens.projector", class_id=self.from_class)
        return self._replace(big=not self.big).url("games.show", game_id)

    def url(self, endpoint: str, game_id: str) -> Url:
        """An address that keeps the game on the big screen, if it is there."""
        return url(endpoint, game_id=game_id, **self.query)
