import os
import secrets
import time
from contextlib import closing

import psycopg
import pytest
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache
from sqlalchemy import event, make_url

from nimroom.actions.teacher import ensure_password
from nimroom.settings import Settings
from nimroom.store.query import Query
from nimroom.store.schema import open_database
from nimroom.web.factory import create_app
from tests.support.people import PASSWORD, Lesson, Person
from tests.support.postgres import Postgres

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _no_skips_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _no_skips_in_ci((yield))


def _no_skips_in_ci(report):
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"A skip is a failure in CI: {report.longrepr}"
    return report


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases"):
        metafunc.parametrize("database_url", ["sqlite", "postgres"], indirect=True)


@pytest.fixture(scope="session")
def postgres():
    if not Postgres.programs():
        pytest.skip("PostgreSQL is not installed")
    with Postgres() as server:
        yield server


@pytest.fixture
def postgres_url(postgres):
    name = f"test_{secrets.token_hex(6)}"
    with psycopg.connect(postgres.url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    yield make_url(postgres.url).set(database=name).render_as_string()
    with psycopg.connect(postgres.url, autocommit=True) as connection:
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def database_url(request):
    wanted = getattr(request, "param", "sqlite")
    return request.getfixturevalue("postgres_url") if wanted == "postgres" else ""


@pytest.fixture
def site_settings(tmp_path, database_url):
    return Settings(data_dir=tmp_path / "data", database_url=database_url)


@pytest.fixture
def database(site_settings):
    with closing(open_database(site_settings)) as database:
        yield database


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    return FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))


@pytest.fixture
def app(site_settings, database, compiled_templates):
    app = create_app(site_settings, database)
    app.jinja_env.bytecode_cache = compiled_templates
    return app


@pytest.fixture
def person(app):
    """Makes another browser."""
    return Person.maker(app)


@pytest.fixture
def visitor(person):
    return person()


@pytest.fixture
def open_lesson(person, database):
    ensure_password(database, PASSWORD)
    return lambda *names, **options: Lesson.open(person, names, **options)


@pytest.fixture
def statements(database, monkeypatch):
    """The first word of each statement run from now on, by either road to the database."""
    seen, execute = [], Query._execute

    def spy(query, connection, values):
        cursor = execute(query, connection, values)
        seen.append("SELECT" if cursor.description else "WRITE")
        return cursor

    monkeypatch.setattr(Query, "_execute", spy)
    event.listen(
        database.engine, "before_cursor_execute", lambda *call: seen.append(call[2].split()[0])
    )
    return seen


@pytest.fixture
def clock(monkeypatch):
    """Call it to move the site's clock on by some seconds."""
    real, ahead = time.time, []
    monkeypatch.setattr(time, "time", lambda: real() + sum(ahead))
    return ahead.append
