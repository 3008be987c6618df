"""The Dockerfile, built and run with buildah where there is no Docker and no image registry.

The base is a stand-in for the official one: the same Debian release with its own Python, and a
folder of wheels in place of a package index.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
PYTHON, DEBIAN = re.findall(r"FROM python:([\d.]+)-slim-(\w+)", (ROOT / "Dockerfile").read_text())[
    0
]
_STAND_IN = {
    "PIP_NO_INDEX": "1",
    "PIP_FIND_LINKS": "/wheels",
    "PIP_BREAK_SYSTEM_PACKAGES": "1",
    "PIP_ROOT_USER_ACTION": "ignore",
    "PIP_COMPILE": "0",
    "PATH": "/usr/local/bin:/usr/sbin:/usr/bin",
}


def _start(*command):
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def _finish(process):
    output, _ = process.communicate(timeout=900)
    assert process.returncode == 0, output[-4000:]
    return output


def _fetch_wheels(folder):
    machine = subprocess.check_output(["uname", "-m"], text=True).strip()
    platforms = [f"--platform=manylinux_2_{glibc}_{machine}" for glibc in range(17, 42)]
    return _start(
        *(sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:"),
        *(f"--python-version={PYTHON}", f"--platform=manylinux2014_{machine}", *platforms),
        *("--dest", folder, "-r", ROOT / "requirements.lock", "babel", "hatchling"),
    )


def _make_debian(archive):
    return _start(
        *("mmdebstrap", "--variant=essential", "--include=python3-pip,python-is-python3,passwd"),
        *('--aptopt=Acquire::Retries "5"', "--dpkgopt=force-unsafe-io"),
        *("--dpkgopt=path-exclude=/usr/share/doc/*", "--dpkgopt=path-exclude=/usr/share/locale/*"),
        *(DEBIAN, archive),
    )


class Image:
    def __init__(self, folder):
        self._buildah = ["buildah", "--storage-driver=vfs"]
        self._buildah += [f"--root={folder}/storage", f"--runroot={folder}/running"]
        for step in [_make_debian(folder / "debian.tar"), _fetch_wheels(folder / "wheels")]:
            _finish(step)
        self.buildah("from", "--name=base", "scratch")
        self.buildah("add", "base", folder / "debian.tar", "/")
        self.buildah("copy", "base", folder / "wheels", "/wheels")
        self.buildah("config", *(f"--env={k}={v}" for k, v in _STAND_IN.items()), "base")
        self.buildah("commit", "--rm", "base", "stand-in")
        self.buildah(
            *("build", "--isolation=chroot", "--format=docker", "--pull-never"),
            *("--from=localhost/stand-in", "--tag=nimroom", ROOT),
        )
        self.buildah("from", "--pull-never", "--name=site", "localhost/nimroom")
        self.config = json.loads(self.buildah("inspect", "--type=image", "nimroom"))["Docker"][
            "config"
        ]

    def buildah(self, *arguments):
        return _finish(_start(*self._buildah, *arguments))

    def command(self, *arguments, **variables):
        """Runs as the image's user, with its folder, volume and settings, on the host's network."""
        options = [f"--env={name}={value}" for name, value in variables.items()]
        return [*self._buildah, "run", "--isolation=chroot", *options, "site", "--", *arguments]
