"""A ticket proves that a browser passed the access checks when its page was drawn."""

import hashlib


class Tickets:
    def __init__(self, secret: str) -> None:
        self._key = hashlib.blake2s(secret.encode(errors="replace"), person=b"polls").digest()

    def make(self, path: str, session_id: str, pupil_id: str) -> str:
        claim = f"{path} {session_id} {pupil_id}".encode()
        return f"{pupil_id}.{hashlib.blake2s(claim, key=self._key, digest_size=12).hexdigest()}"
