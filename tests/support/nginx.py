"""A throwaway nginx on loopback."""

import shutil
import subprocess
from contextlib import contextmanager

import pytest

from tests.support.servers import free_port, status_of, wait_until


@contextmanager
def nginx(folder, http):
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if not program:
        pytest.skip("nginx is not installed")
    scratch = "".join(
        f"{kind}_temp_path {folder};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{ worker_connections 16000; }}"
        f" http {{ access_log off; {scratch} {http} }}"
    )
    with subprocess.Popen(
        [program, "-c", folder / "nginx.conf", "-e", folder / "nginx.log"]
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def balancing(folder, replicas, options=""):
    """Yields the port at which requests are dealt to the replicas in turn."""
    port = free_port()
    upstream = "".join(f"server 127.0.0.1:{replica.port};" for replica in replicas)
    config = f"upstream site {{ {upstream} }} server {{ listen 127.0.0.1:{port};"
    config += f" location / {{ proxy_pass http://site; {options} }} }}"
    with nginx(folder, config):
        wait_until(lambda: status_of(f"http://127.0.0.1:{port}/healthz") == 200)
        yield port
