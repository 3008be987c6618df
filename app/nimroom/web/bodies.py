"""The limit on a request's body, which the server applies before the application is called."""

from flask import request

from nimroom.classroom.class_lists import LARGEST_FILE
from nimroom.web.context import stored_session, visitor

LARGEST_BODY = 64 * 1024
LARGEST_UPLOAD = LARGEST_FILE + LARGEST_BODY
UPLOAD_PATH = "/roster/preview"
REFUSED = "nimroom.refused"  # in the environ: the status to answer with, in place of the view


def largest_body() -> int:
    is_upload = request.path.endswith(UPLOAD_PATH) and not stored_session().failure
    return LARGEST_UPLOAD if is_upload and visitor().teacher else LARGEST_BODY
