"""The teacher's part in a game that the class plays by voting."""

from flask import Blueprint

blueprint = Blueprint("votes", __name__, url_prefix="/games/<id:game_id>")
