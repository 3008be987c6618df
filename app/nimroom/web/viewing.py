"""Reading how a request wants a game to be shown."""

from flask import request

from nimroom.actions.playing.access import GameAccess
from nimroom.present.playing.viewing import Viewing
from nimroom.web import forms
from nimroom.web.address import reachable_address


def viewing(access: GameAccess) -> Viewing:
    return Viewing(
        forms.layout_of(access.match),
        address=None if access.class_id else reachable_address(),
        whole_history="history" in request.args,
        used_extra_form=forms.used_extra_form(),
        big=forms.wants_big_screen(),
        from_class=forms.class_come_from(request.values),
        voter=request.args.get("voter", ""),
    )
