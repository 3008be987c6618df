import gzip
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from nimroom.server.site import create_site
from nimroom.server.upkeep import tidy, tidy_if_due
from nimroom.store import kept_backups, restore
from nimroom.store.clock import DAY, DAYS_TO_BELIEVE, HOUR
from nimroom.store.database import Database
from nimroom.store.kept_backups import KEPT, KEPT_DAYS
from nimroom.store.schema import open_database
from tests.support.people import Person
from tests.support.routes import invite


@pytest.fixture
def after(database, clock):
    """Runs the clean-up after each gap, and returns the text of each backup that is then kept."""

    def run(*gaps):
        for gap in gaps:
            clock(gap)
            tidy(database, int(time.time()))
        return [gzip.decompress(b.file.read_bytes()) for b in kept_backups.listed(database.file)]

    return run


def test_the_first_lesson_does_not_wait_an_hour_for_one(open_lesson, database):
    tidy_if_due(database, int(time.time()))
    lesson = open_lesson("Quentin")
    assert "none yet" in lesson.teacher.get("/teacher").words("#backups")
    for minutes in (1, 2):
        tidy_if_due(database, int(time.time()) + 60 * minutes)
        assert len(kept_backups.listed(database.file)) == 1


def test_one_is_made_each_day_and_the_last_few_are_kept(open_lesson, after, database, clock):
    clock(time.mktime((*time.localtime()[:3], 9, 0, 0, 0, 0, -1)) - time.time())
    assert after(0) == []  # there is nothing to save yet
    lesson = open_lesson("Quentin")
    assert len(after(HOUR, HOUR)) == 1
    assert len(after(*[DAY] * KEPT)) == KEPT
    latest = kept_backups.listed(database.file)[-1]
    assert latest.file.stat().st_mode & 0o077 == 0
    panel = lesson.teacher.get("/teacher").words("#backups")
    assert str(latest.file.parent) in panel
    assert latest.day in panel

    lesson.do("delete")
    assert b"Quentin" in b"".join(after(*[DAY] * (KEPT - 1)))
    assert b"Quentin" not in b"".join(after(DAY))


def test_on_a_site_that_is_seldom_run_they_go_by_age(open_lesson, after):
    lesson = open_lesson("Quentin")
    after(0)
    lesson.do("delete")
    assert b"Quentin" in b"".join(after((KEPT_DAYS + 1) * DAY))
    assert b"Quentin" not in b"".join(after(*[DAY] * (DAYS_TO_BELIEVE - 1)))


def test_one_with_a_wrong_date_takes_its_turn_like_any_other(open_lesson, after, database):
    open_lesson("Ann")
    assert len(after(0, DAY, DAY, DAY, 400 * DAY)) == 5
    wrong = kept_backups.listed(database.file)[-1].file
    after(-399 * DAY, *[DAY] * KEPT)
    assert not wrong.exists()


def test_one_is_made_before_a_migration(tmp_path, site_settings):
    released = (Path(__file__).with_name("released") / "0001.jsonl").read_bytes()
    (tmp_path / "old").write_bytes(gzip.compress(released))
    site_settings.data_dir.mkdir()
    with closing(Database.from_settings(site_settings)) as database:
        restore.load_at_own_schema(database, tmp_path / "old")
    for _ in range(2):
        open_database(site_settings).close()
    [kept] = kept_backups.listed(database.file)
    saved = gzip.decompress(kept.file.read_bytes())
    assert sorted(saved.splitlines()) == sorted(released.splitlines())


@pytest.mark.both_databases
def test_only_the_owner_can_download_one(open_lesson, person, tmp_path, site_settings):
    lesson, colleague = open_lesson("Zoë"), person()
    colleague.do(invite(lesson.teacher, "Ms Okafor")[1], password="a long password")
    address = lesson.teacher.get("/teacher").attribute("backup", "href")
    assert {who.get(address).status for who in (colleague, lesson.pupils["Zoë"], person())} == {403}
    download = lesson.teacher.get(address)
    assert download.headers["Content-Disposition"].startswith("attachment")
    (tmp_path / "download").write_bytes(download.response.content)

    settings = replace(site_settings, data_dir=tmp_path / "new", database_url="")
    with restore.checked(tmp_path / "download") as source, closing(open_database(settings)) as new:
        restore.replace_all(source, new, overwrite=False)
        zoe = Person.maker(create_site(settings, new))(cookies=lesson.pupils["Zoë"].http.cookies)
        assert "Zoë" in zoe.get("/lobby").words("h1")
