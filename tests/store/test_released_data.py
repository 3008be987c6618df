"""Data from each released schema opens whole. Its cookies and keys belong to no real site."""

import gzip
import json
import time
from contextlib import closing
from pathlib import Path

import pytest

from nimroom.server.site import create_site
from nimroom.store import restore
from nimroom.store.database import Database
from nimroom.store.schema import REVISIONS, open_database
from tests.support.people import PASSWORD, Lesson, Person

RELEASED = Path(__file__).with_name("released")


@pytest.mark.both_databases
@pytest.mark.parametrize("how", ["upgraded in place", "restored"])
@pytest.mark.parametrize("revision", REVISIONS)
def test_released_data_opens_whole(site_settings, tmp_path, clock, revision, how):
    expected = json.loads((RELEASED / f"{revision}.expected.json").read_text("utf-8"))
    clock(expected["made_at"] - time.time())
    file = tmp_path / "backup"
    file.write_bytes(gzip.compress((RELEASED / f"{revision}.jsonl").read_bytes()))
    if how == "restored":
        with restore.checked(file) as source, closing(open_database(site_settings)) as database:
            restore.replace_all(source, database, overwrite=False)
    else:
        site_settings.data_dir.mkdir()
        with closing(Database.from_settings(site_settings)) as database:
            restore.load_at_own_schema(database, file)

    with closing(open_database(site_settings)) as database:
        person = Person.maker(create_site(site_settings, database))
        for saved in expected["boards"]:
            board = person(cookies={"nimroom": saved["cookie"]}).get(saved["path"])
            assert board["position"] == saved["position"]
            assert board["turn"] == saved["turn"]
            assert board.words("#history") == saved["history"]
        teacher = person()
        teacher.do("/teacher/login", password=PASSWORD)
        lesson = Lesson(person, teacher, expected["class"], code="")
        assert lesson.results() == expected["results"]
        assert len(lesson.dashboard().all(".minis li")) == 2
