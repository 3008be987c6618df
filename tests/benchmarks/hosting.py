"""The ways of hosting the site that the lesson benchmark can measure."""

from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

import psutil

from tests.support.nginx import balancing
from tests.support.postgres import Postgres
from tests.support.servers import Server


@dataclass
class Site:
    port: int
    servers: list
    where: dict  # the settings that find its data
    helpers: tuple = ()  # the process ids of PostgreSQL and nginx

    @property
    def family(self):
        return [process for server in self.servers for process in server.family]

    @property
    def others(self):
        return [
            each for top in map(psutil.Process, self.helpers) for each in (top, *top.children())
        ]

    @property
    def log(self):
        return "".join(server.log for server in self.servers)


def cpu_seconds(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def busy_seconds():
    """Of the whole machine, with any time that its host took from it."""
    times = psutil.cpu_times()._asdict()
    return sum(times.get(kind, 0) for kind in ("user", "nice", "system", "softirq", "steal"))


@contextmanager
def hosted(folder, env, options):
    if not options.postgres:
        with Server(folder, env=env, sync="off" if options.no_sync else "on") as server:
            yield Site(server.port, [server], {"data_dir": server.data_dir})
        return
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres(durable=True))
        where = {"database_url": postgres.url}
        replicas = [
            stack.enter_context(Server(folder / name, env=env, workers=1, proxies=1, **where))
            for name in "ab"
        ]
        port = stack.enter_context(balancing(folder, replicas))
        pid_files = (postgres.folder / "data" / "postmaster.pid", folder / "pid")
        helpers = tuple(int(file.read_text().split()[0]) for file in pid_files)
        yield Site(port, replicas, where, helpers)
