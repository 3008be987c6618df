"""What the request adds to a game."""

from typing import NamedTuple

from nimroom.present.address import Address
from nimroom.present.links import Url, url
from nimroom.rules.notation import Layout


class Viewing(NamedTuple):
    layout: Layout
    address: Address | None  # for invitations and sharing, which a class game doesn't offer
    whole_history: bool
    used_extra_form: bool
    big: bool
    voter: str  # on a shared device, who has asked to vote

    @property
    def query(self) -> dict[str, str]:
        return {"screen": "big"} if self.big else {}

    def url(self, endpoint: str, game_id: str) -> Url:
        """An address that keeps the game on the big screen, if it is there."""
        return url(endpoint, game_id=game_id, **self.query)
