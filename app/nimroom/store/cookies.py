"""The site's cookies. Browsers share cookies among ports, so each site names its own."""

import hashlib
import re

_RELEASED_NAME = "nimroom"  # read if there is no other, and never set


class SessionCookie:
    def __init__(self, site_key: str) -> None:
        self.name = f"nimroom-{hashlib.sha256(f'cookie:{site_key}'.encode()).hexdigest()[:8]}"
        self._patterns = [
            re.compile(rf"(?:^|;) *{name}=([A-Za-z0-9_-]{{43}}) *(?:;|$)")
            for name in (self.name, _RELEASED_NAME)
        ]
        self.language_name = f"{self.name}-language"
        self._language = re.compile(rf"(?:^|;) *{self.language_name}=([\w-]+)")

    def language(self, header: str) -> str:
        """The code of the one that the visitor chose, or blank."""
        found = self._language.search(header)
        return found[1] if found else ""

    def session_id(self, header: str) -> str:
        """Blank if there is none. Other sites' cookies, however odd, are never parsed."""
        for pattern in self._patterns:
            if found := pattern.search(header):
                return found[1]
        return ""
