"""What makes a catalogue unfit to ship."""

import re
import subprocess
import sys
from collections import Counter
from gettext import c2py
from pathlib import Path

from babel.messages.pofile import read_po

ROOT = Path(__file__).parents[2]
_PARAMETER = re.compile(r"%\((\w+)\)s")
_TAG = re.compile(r"<[^>]*>")
_NUMBERS_TRIED = 200


def extract(folder, locale=None):
    """Every message, found with the command that the docs give."""
    template = folder / "nimroom.pot"
    command = ["-m", "babel.messages.frontend", "-q", "extract", "-F", "pyproject.toml"]
    subprocess.run([sys.executable, *command, "-o", template, "."], cwd=ROOT, check=True)
    with template.open("rb") as file:
        return read_po(file, locale=locale)


def faults_of(catalogue, template):
    """Each as (the English, what is wrong)."""
    wanted = {(each.context, each.id) for each in template if each.id}
    found = {(each.context, each.id): each for each in catalogue if each.id}
    faults = [(text, "missing") for _, text in wanted - found.keys()]
    faults += [(text, "no longer used") for _, text in found.keys() - wanted]
    faults += [(each.id, "no longer used") for each in catalogue.obsolete.values()]
    form_of = c2py(catalogue.plural_expr)
    tried = Counter(map(form_of, range(_NUMBERS_TRIED)))
    numbers_in_form = [tried[form] for form in range(catalogue.num_plurals)]
    for message in found.values():
        faults += [(message.id, fault) for fault in _faults_in(message, numbers_in_form)]
    return faults


def _faults_in(message, numbers_in_form):
    if message.fuzzy:
        yield "marked fuzzy"
    if not message.pluralizable:
        yield from _differences(message.id, message.string)
        return
    if len(message.string) != len(numbers_in_form):
        yield "wrong number of plural forms"
    for form, text in enumerate(message.string):
        # A form that serves one number, like Arabic's dual, may say it in words.
        is_for_one_number = numbers_in_form[form : form + 1] == [1]
        spare = {"count"} if is_for_one_number else set()
        spare |= _parameters(message.id[1]) - _parameters(message.id[0]) if form == 0 else set()
        extra = {"count"} | _parameters(message.id[0])
        yield from _differences(message.id[1], text, spare, extra)


def _differences(english, text, spare=frozenset(), extra=frozenset()):
    if not text:
        yield "not translated"
        return
    theirs, ours = _parameters(text), _parameters(english)
    if differing := (ours - theirs - spare) | (theirs - ours - extra):
        yield f"parameters differ: {', '.join(sorted(differing))}"
    if "%" in _PARAMETER.sub("", text.replace("%%", "")):
        yield "a stray %"
    if _markup(text) != _markup(english) or not _is_nested(text):
        yield "markup differs"
    # A template's text goes into attributes as it is.
    if '"' in _TAG.sub("", text):
        yield "a straight quotation mark"


def _parameters(text):
    return set(_PARAMETER.findall(text))


def _markup(text):
    return sorted(_TAG.findall(text)), sorted(re.findall("[<>]", _TAG.sub("", text)))


def _is_nested(text):
    open_tags = []
    for closing, name in re.findall(r"<(/?)(\w+)", text):
        if not closing:
            open_tags.append(name)
        elif not open_tags or open_tags.pop() != name:
            return False
    return not open_tags
