"""Compiles the translations whenever the package is built or installed."""

from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def compile_catalogues(folder: Path) -> None:
    for source in folder.glob("*/LC_MESSAGES/nimroom.po"):
        with source.open("rb") as file:
            catalogue = read_po(file, abort_invalid=True)
        # Babel would fill a blank plural form with English, but by this language's plural rule.
        for message in list(catalogue):
            if message.pluralizable and not all(message.string or [""]):
                catalogue.delete(message.id, message.context)
        with source.with_suffix(".mo").open("wb") as file:
            write_mo(file, catalogue)


class CompileCatalogues(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compile_catalogues(Path(self.root, "app/nimroom/translations"))
