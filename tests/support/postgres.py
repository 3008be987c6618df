"""A throwaway PostgreSQL server on loopback."""

import os
import secrets
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.servers import free_port


class Postgres:
    @staticmethod
    def programs():
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        found = debian[-1] if debian else shutil.which("initdb")
        return Path(found).parent if found else None

    def __enter__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="nimroom-postgres-")), free_port()
        self.url = f"postgresql://nimroom@127.0.0.1:{self.port}/postgres"
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run(
            "initdb",
            "--username=nimroom",
            "--auth=trust",
            "--encoding=UTF8",
            "--no-locale",
            "--no-sync",
        )
        self.start()
        return self

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        options += " -c fsync=off -c full_page_writes=off"  # no test cuts the power
        self._run("pg_ctl", "start", "--wait", "--log=log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    @contextmanager
    def new_database(self, copy_of=None):
        """The URL of a database that is empty, or a copy of the one at another URL."""
        name = f"test_{secrets.token_hex(6)}"
        template = copy_of.rpartition("/")[2] if copy_of else "template1"
        self._execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        yield f"{self.url.rpartition('/')[0]}/{name}"
        self._execute(f"DROP DATABASE {name} WITH (FORCE)")

    def _execute(self, statement):
        import psycopg  # here, so that a run without PostgreSQL doesn't wait for it

        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(statement)

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def _run(self, program, *arguments):
        command = [self.programs() / program, "-D", self.folder / "data", *arguments]
        subprocess.run(
            command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL
        )
