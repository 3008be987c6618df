"""Answers for programs."""

from flask import Blueprint, Response, jsonify, request

from nimroom.actions.studying.analysis import analyse_for
from nimroom.rules.setup import parse_state
from nimroom.rules.variant import Purpose
from nimroom.web.context import services, visitor

blueprint = Blueprint("api", __name__)


@blueprint.get("/api/analysis")
def analysis() -> Response:
    rules, state = parse_state(request.args, Purpose.API)
    return jsonify(analyse_for(visitor(), rules, state).as_dict())


@blueprint.get("/healthz")
def health() -> Response:
    services().health.run()
    return jsonify(status="ok")
