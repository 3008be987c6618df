"""The languages on offer: English, and one for each compiled catalogue in this folder."""

from dataclasses import dataclass
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

from nimroom.rules.message import ENGLISH

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Language:
    code: str
    catalogue: NullTranslations


_DEFAULT = Language("en", ENGLISH)


class Languages:
    def __init__(self, folder: Path) -> None:
        self._by_code = {_DEFAULT.code: _DEFAULT}
        for file in sorted(folder.glob("*/LC_MESSAGES/nimroom.mo")):
            with file.open("rb") as compiled:
                code = file.parents[1].name
                self._by_code[code] = Language(code, GNUTranslations(compiled))

    def for_browser(self, accept_language: str) -> Language:
        if len(self._by_code) == 1:
            return _DEFAULT
        accepted = parse_accept_header(accept_language, LanguageAccept)
        return self._by_code[accepted.best_match(list(self._by_code), _DEFAULT.code)]
