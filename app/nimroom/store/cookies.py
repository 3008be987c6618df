"""The site's cookies. Browsers share cookies among ports, so each site names its own."""

import hashlib
import re

_RELEASED_NAME = "nimroom"  # read if there is no other, and never set


def _value(header: str, name: str) -> str:
    """Blank if there is none."""
    found = re.search(rf"(?:^|;) *{name}=([\w.-]+)", header, re.ASCII)
    return found[1] if found else ""


class SessionCookie:
    def __init__(self, site_key: str) -> None:
        self.name = f"nimroom-{hashlib.sha256(f'cookie:{site_key}'.encode()).hexdigest()[:8]}"
        self._patterns = [
            re.compile(rf"(?:^|;) *{name}=([A-Za-z0-9_-]{{43}}) *(?:;|$)")
            for name in (self.name, _RELEASED_NAME)
        ]
        self.language_name = f"{self.name}-language"
        self.class_language_name = f"{self.name}-class-language"

    def language(self, header: str) -> tuple[str, str]:
        """The code of the one that was chosen, and the id of the pupil who chose it, or blanks."""
        code, _, chooser = _value(header, self.language_name).partition(".")
        return code, chooser

    def class_language(self, header: str) -> str:
        return _value(header, self.class_language_name)

    def session_id(self, header: str) -> str:
        """Blank if there is none. Other sites' cookies, however odd, are never parsed."""
        for pattern in self._patterns:
            if found := pattern.search(header):
                return found[1]
        return ""
