"""Installs into clean virtual environments, away from the checkout. These need a package index."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.support.people import finish, perfectly
from tests.support.servers import Server, environment

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.longest


@pytest.fixture(autouse=True)
def _install_without_compiling(monkeypatch):
    """Most of an install's time goes on compiling modules that the site never imports."""
    monkeypatch.setenv("PIP_COMPILE", "0")


def clean_environment(folder):
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    return folder / "bin"


def assert_serves_a_whole_game(server):
    visitor = server.person()
    board = visitor.start(opponent="computer", first=2)
    assert {
        visitor.get(tag.get("href") or tag["src"]).status for tag in board.all("link, script")
    } == {200}
    assert finish(board, {"1": visitor}, perfectly)["winner"] == "2"


def test_the_dockerfiles_steps(tmp_path):
    """Replays COPY, pip, ENV, CMD and HEALTHCHECK. Making the user needs a real image."""
    text = (
        (ROOT / "Dockerfile").read_text().replace("\\\n", " ").replace(" /src", f" {tmp_path}/src")
    )
    steps = [line.split(maxsplit=1) for line in text.splitlines() if line[:1].isupper()]
    programs, last = clean_environment(tmp_path / "venv"), dict(steps)
    for verb, rest in steps:
        if verb == "COPY":
            *sources, target = rest.split()
            Path(target).mkdir(parents=True, exist_ok=True)
            for source in (ROOT / name for name in sources):
                shutil.copytree(
                    source, target, dirs_exist_ok=True
                ) if source.is_dir() else shutil.copy(source, target)
        elif verb == "RUN" and rest.startswith("pip "):
            subprocess.run(
                ["sh", "-c", f"{shlex.quote(str(programs))}/{rest}"],
                check=True,
                capture_output=True,
            )
    subprocess.run([programs / "python", "-c", "import psycopg"], check=True)
    settings = dict(re.findall(r"NIMROOM_(\w+)=(\S+)", last["ENV"]))
    assert settings["HOST"] == "0.0.0.0"
    assert settings["DATA_DIR"] == last["VOLUME"]
    assert last["USER"] not in ("root", "0")
    assert "-slim" in last["FROM"]

    program, *arguments = json.loads(last["ENTRYPOINT"]) + json.loads(last["CMD"])
    python, *check = json.loads(last["HEALTHCHECK"].partition("CMD")[2])
    server = Server(tmp_path / "run", [programs / program, *arguments])

    def healthy():
        return (
            subprocess.run(
                [programs / python, *check], env=environment(port=server.port), capture_output=True
            ).returncode
            == 0
        )

    with server:
        assert_serves_a_whole_game(server)
        assert healthy()
    assert not healthy()


def test_a_wheel_built_from_a_git_url(tmp_path):
    repository, wheels = tmp_path / "repository", tmp_path / "wheels"
    shutil.copytree(ROOT, repository, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    for command in (
        "init",
        "add .",
        "-c user.name=test -c user.email=test@example.org commit -m copy",
    ):
        subprocess.run(["git", *command.split()], cwd=repository, check=True, capture_output=True)
    programs = clean_environment(tmp_path / "venv")
    pip = [programs / "pip", "--quiet"]
    subprocess.run(
        [*pip, "wheel", "--no-deps", "-w", wheels, f"git+{repository.as_uri()}"], check=True
    )
    [wheel] = wheels.iterdir()
    assert {name.partition("/")[0].partition("-")[0] for name in ZipFile(wheel).namelist()} == {
        "nimroom"
    }
    subprocess.run([*pip, "install", wheel], check=True)
    shutil.rmtree(repository)
    with Server(tmp_path / "run", [programs / "nimroom", "serve"]) as server:
        assert_serves_a_whole_game(server)
