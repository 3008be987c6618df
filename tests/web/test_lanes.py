from threading import Event

from nimroom.server.lanes import Lanes
from tests.support.servers import wait_until


def test_quick_jobs_keep_their_order_and_pass_a_slow_one():
    lanes, release, done = Lanes(width=1), Event(), []
    lanes.submit(lambda: done.append(release.wait(30) and "slow"))
    for number in range(20):
        lanes.submit(lambda number=number: done.append(number))
    wait_until(lambda: len(done) == 20)
    release.set()
    wait_until(lambda: len(done) == 21)
    assert done == [*range(20), "slow"]
