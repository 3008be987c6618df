import doctest
import re
import shutil
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest

import nimroom
from nimroom.cli.main import nimroom as commands
from nimroom.settings import Settings, variable_name

ROOT = Path(__file__).parents[1]


def page(name):
    return (ROOT / name).read_text("utf-8")


def test_the_public_surface_is_documented():
    documented = set(re.findall(r"^\| `(NIMROOM_\w+)`", page("docs/hosting.md"), re.M))
    assert documented == {variable_name(setting.name) for setting in fields(Settings)}
    reference = page("docs/reference.md")
    for name, command in commands.commands.items():
        assert f"`nimroom {name}" in reference
        assert all(flag in reference for p in command.params for flag in p.opts if flag[0] == "-")
    assert all(f"`{name}" in reference for name in nimroom.__all__)


def test_the_python_example_runs():
    [example] = re.findall(r"```pycon\n(.*?)```", page("docs/reference.md"), re.S)
    test = doctest.DocTestParser().get_doctest(example, {}, "reference", None, 0)
    assert tuple(doctest.DocTestRunner().run(test)) == (0, 5)


def test_links_lead_somewhere():
    for file in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\(([^)#]+)", file.read_text("utf-8")):
            assert (file.parent / target).exists(), (file.name, target)


USE_THE_SEVENTH_GAME = """
from pathlib import Path
from nimroom import solve
from nimroom.settings import Settings
from nimroom.store.schema import open_database
from nimroom.server.site import create_site
from tests.support.people import Person, finish, perfectly

losing = [n for n in range(21) if solve("squares", piles=n).outcome == "loss"]
assert losing == [0, 2, 5, 7, 10, 12, 15, 17, 20]
settings = Settings(data_dir=Path("data"))
visitor = Person.maker(create_site(settings, open_database(settings)))()
assert len(visitor.get("/").all(".card")) == 7
board = visitor.act(visitor.act(visitor.start(game="squares", opponent="computer"), "hint"), "hint")
board = finish(board, {"1": visitor}, perfectly)
assert board["winner"] == "1"
for path in (board.path + "/review", "/explore?game=squares", "/puzzles/squares/3"):
    assert visitor.get(path).status == 200
"""


@pytest.mark.slow
def test_a_seventh_game_takes_two_files_and_one_line(tmp_path):
    for folder in ("app", "templates", "static", "tests/support"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for name, code in re.findall(
        r"```python\n# (\S+)\n(.*?)```", page("docs/architecture.md"), re.S
    ):
        (tmp_path / name).write_text(code)
    catalogue = tmp_path / "app/nimroom/rules/catalogue.py"
    catalogue.write_text(
        catalogue.read_text("utf-8").replace('"chomp")', '"chomp", "squares")'), "utf-8"
    )
    script = f"import sys; sys.path.insert(0, 'app')\n{USE_THE_SEVENTH_GAME}"
    result = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
