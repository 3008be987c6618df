"""A throwaway PostgreSQL server on loopback."""

import os
import secrets
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.support.servers import free_port, wait_until

# PostgreSQL and PgBouncer refuse to run as root.
_USER = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None


def _own_folder():
    folder = Path(tempfile.mkdtemp(prefix="nimroom-postgres-"))
    if _USER:
        shutil.chown(folder, _USER)
    return folder


@contextmanager
def pgbouncer(url):
    """The URL of the same database, through a pool of three connections in transaction mode."""
    program = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")
    if not program:
        pytest.skip("PgBouncer is not installed")
    folder, port, behind = _own_folder(), free_port(), urlsplit(url).port
    (folder / "pool.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={behind} user=nimroom\n[pgbouncer]\n"
        f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
        "pool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1\nlogfile = log\n"
    )
    with subprocess.Popen([program, "--quiet", "pool.ini"], cwd=folder, user=_USER) as process:
        try:
            wait_until(
                lambda: (folder / "log").exists() and "process up" in (folder / "log").read_text()
            )
            yield url.replace(f":{behind}/", f":{port}/")
        finally:
            process.kill()
    shutil.rmtree(folder)


class Postgres:
    def __init__(self, durable=False):
        self.durable = durable

    @staticmethod
    def programs():
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        found = debian[-1] if debian else shutil.which("initdb")
        return Path(found).parent if found else None

    def __enter__(self):
        self.folder, self.port = _own_folder(), free_port()
        self.url = f"postgresql://nimroom@127.0.0.1:{self.port}/postgres"
        self._run(
            "initdb",
            "--username=nimroom",
            "--auth=trust",
            "--encoding=UTF8",
            "--no-locale",
            "--no-sync",
        )
        rules = self.folder / "data" / "pg_hba.conf"
        rules.write_text(f"host all with_password 127.0.0.1/32 scram-sha-256\n{rules.read_text()}")
        self.start()
        return self

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        if not self.durable:
            options += " -c fsync=off -c full_page_writes=off"  # no test cuts the power
        self._run("pg_ctl", "start", "--wait", "--log=log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    @contextmanager
    def new_database(self, copy_of=None, encoding="UTF8"):
        """The URL of a database that is empty, or a copy of the one at another URL."""
        name = f"test_{secrets.token_hex(6)}"
        template = copy_of.rpartition("/")[2] if copy_of else "template0"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {template} ENCODING '{encoding}'")
        yield f"{self.url.rpartition('/')[0]}/{name}"
        self.execute(f"DROP DATABASE {name} WITH (FORCE)")

    @contextmanager
    def new_user(self, password):
        """The name of a user who must give this password, and of an empty database of theirs."""
        self.execute(f"CREATE USER with_password PASSWORD '{password}'")
        with self.new_database() as url:
            name = url.rpartition("/")[2]
            self.execute(f"ALTER DATABASE {name} OWNER TO with_password")
            yield "with_password", name
        self.execute("DROP USER with_password")

    def execute(self, statement):
        import psycopg  # here, so that a run without PostgreSQL doesn't wait for it

        with psycopg.connect(self.url, autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else []

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def _run(self, program, *arguments):
        command = [self.programs() / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, cwd=self.folder, user=_USER, check=True, stdout=subprocess.DEVNULL)
