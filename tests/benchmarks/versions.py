"""Serving another revision of the site, with this environment's libraries."""

import compileall
import io
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

from tests.support.servers import Server

ROOT = Path(__file__).parents[2]
_PARTS = ("app", "templates", "static")
_SERVE_AND_LIST_FILES = """
import runpy, sys
sys.addaudithook(lambda event, what: event == "open" and print(f"\\n<{what[0]}>", flush=True))
runpy.run_module("nimroom", run_name="__main__")
"""


def copy_version(source, target):
    """Puts a folder's site, or else a git revision's, into `target`."""
    if (Path(source) / "app").is_dir():
        for part in _PARTS:
            skipped = shutil.ignore_patterns("__pycache__")
            shutil.copytree(Path(source) / part, target / part, ignore=skipped)
    else:
        command = ["git", "archive", "--end-of-options", source, *_PARTS]
        archive = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE)
        if archive.returncode:
            sys.exit(f"{source} is neither a checkout's folder nor a git revision.")
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(target, filter="data")
    compileall.compile_dir(target / "app", quiet=1)
    _check_it_serves_its_own_files(target)
    return target


def variables_for(version):
    """PYTHONPATH comes ahead of the installed package."""
    return {"PYTHONPATH": str(version / "app")}


def _check_it_serves_its_own_files(version):
    """A trial start that lists every file opened. The measured servers run without the listing."""
    command = (sys.executable, "-c", _SERVE_AND_LIST_FILES, "serve")
    with Server(version / "trial", command, variables_for(version), workers=1) as server:
        visitor = server.person()
        for tag in visitor.start().all("link[href], script[src]"):
            assert visitor.get(tag.get("href") or tag["src"]).status == 200
    opened = [Path(name).resolve() for name in re.findall(r"^<(/.*)>$", server.output, re.M)]
    for kind, files in {
        "code": [file for file in opened if file.match("nimroom/*/__pycache__/*.pyc")],
        "templates": [file for file in opened if file.suffix == ".html"],
        "static files": [file for file in opened if file.suffix in (".css", ".js")],
    }.items():
        strays = [file for file in files if not file.is_relative_to(version.resolve())]
        if strays or not files:
            sys.exit(f"The copy in {version} does not use its own {kind}: {strays[:1]}")
