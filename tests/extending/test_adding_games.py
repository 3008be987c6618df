"""A game takes new files and one line in the list, even if its rows split or its rules remember."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
LAST_ENTRY = '    Entry(rules="chomp", solver="chomp", explanation="chomp"),\n'


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    """A copy of the project, with the manual's example and the two in `new_files/` added."""
    copy = tmp_path_factory.mktemp("extended")
    for folder in ("app", "templates", "static", "tests/support"):
        shutil.copytree(ROOT / folder, copy / folder)
    manual = (ROOT / "docs/adding-a-game.md").read_text("utf-8")
    added = dict(re.findall(r"```python\n# (app/\S+)\n(.*?)```", manual, re.S))
    for file in (HERE / "new_files").rglob("*.*"):
        if "__pycache__" not in file.parts:
            added[file.relative_to(HERE / "new_files")] = file.read_text("utf-8")
    for name, code in added.items():
        assert not (copy / name).exists()
        (copy / name).write_text(code, "utf-8")
    entries = [
        f'    Entry(rules="{key}", solver="{solver}", explanation="replies"),\n'
        for key, solver in (("squares", "squares"), ("fibonacci", "search"), ("kayles", "search"))
    ]
    catalogue = copy / "app/nimroom/rules/catalogue.py"
    text = catalogue.read_text("utf-8")
    catalogue.write_text(text.replace(LAST_ENTRY, LAST_ENTRY + "".join(entries)), "utf-8")
    return copy


@pytest.mark.slow
@pytest.mark.xdist_group("extended")
@pytest.mark.parametrize("game", ["squares", "fibonacci", "kayles"])
def test_an_added_game_is_whole(extended, game):
    script = f"import sys; sys.path[:0] = ['app', '.']\n{(HERE / 'use_a_game.py').read_text()}"
    result = subprocess.run(
        [sys.executable, "-c", script, game], cwd=extended, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
