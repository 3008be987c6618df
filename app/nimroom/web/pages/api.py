"""Answers for programs."""

from flask import Blueprint, Response, jsonify, request

from nimroom.actions.analysis import analyse_for
from nimroom.web.context import services, visitor

blueprint = Blueprint("api", __name__)


@blueprint.get("/api/analysis")
def analysis() -> Response:
    return jsonify(analyse_for(visitor(), request.args).as_dict())


@blueprint.get("/healthz")
def health() -> Response:
    services().health.run()
    return jsonify(status="ok")
