"""A fault in a worker costs one task its result, and names its cause."""

import itertools
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from flint import arb, fmpz

from pacproofs.workers.pool import LOOKAHEAD, WAIT, Done, Lost, Workers, checkpoint

linux = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's limits and /proc")


def act(task):
    match task:
        case "hang":
            fmpz(3) ** (3 * 10**8)
            time.sleep(60)
        case "overflow":
            fmpz(2) ** (2**40)
        case "abort":
            (-(arb(10) ** 12)).exp().upper().fmpq()
        case "hoard":
            b"x" * 2**32
        case "kill":
            os.kill(os.getpid(), signal.SIGKILL)
        case "raise":
            raise KeyError("slip")
        case "keep":
            checkpoint("verdict", 0.05)
            time.sleep(60)
        case "extend":
            checkpoint("verdict", 60)
            time.sleep(0.5)
        case "pid":
            return os.getpid()
    return task


def results(tasks, timeout=60, jobs=1):
    with Workers(jobs) as workers:
        return [result for _, result in workers.map(act, tasks, timeout)]


def alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def ends(pid):
    for _ in range(500):
        if not alive(pid):
            return True
        time.sleep(0.01)
    return False


@pytest.mark.parametrize("jobs", [1, 3])
def test_results_keep_their_order_at_any_size(jobs):
    tasks = [*range(300), "x" * 10**6, "y" * 10**6, *range(300)]
    assert results([*tasks, Done("ready"), 1], jobs=jobs) == [*tasks, "ready", 1]


@linux
@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("overflow", "crashed"),
        ("abort", "SIGABRT"),
        ("hoard", "out of memory"),
        ("kill", "SIGKILL"),
        ("raise", "KeyError: 'slip'"),
    ],
)
def test_a_fault_costs_one_task(fault, cause, capfd):
    *before, lost, after, last = results([1, 2, 3, fault, 4, 5])
    assert (before, after, last) == ([1, 2, 3], 4, 5)
    assert cause in lost.cause
    assert not lost.timed_out
    assert capfd.readouterr() == ("", "")


def test_a_task_too_deep_to_send_costs_only_itself():
    deep = []
    for _ in range(100_000):
        deep = [deep]
    lost, last = results([deep, 1])
    assert ("too deeply" in lost.cause, last) == (True, 1)


def test_a_call_that_hangs_in_flint_is_stopped():
    first, lost, last = results([1, "hang", 2], timeout=0.3)
    assert (first, last) == (1, 2)
    assert lost.timed_out
    assert lost.cause == "stopped at the time limit of 0.3 s"


def test_a_checkpoint_survives_and_moves_the_deadline():
    assert results(["keep"])[0].partial == "verdict"
    assert results(["extend"], timeout=0.3) == ["extend"]


def test_a_task_can_wait_for_an_earlier_result():
    seen = []

    def tasks():
        yield 1
        yield WAIT
        yield seen[0] + 1

    with Workers(2) as workers:
        for _, result in workers.map(act, tasks(), 60):
            seen.append(result)
    assert seen == [1, 2]


def test_out_of_order_a_slow_task_holds_up_no_other():
    with Workers(2) as workers:
        stream = workers.map(time.sleep, [60, 0, 0, 0], 60, in_order=False)
        assert [task for task, _ in itertools.islice(stream, 3)] == [0, 0, 0]


def test_an_endless_stream_is_drawn_only_as_needed():
    drawn = itertools.count()
    with Workers(2) as workers:
        stream = workers.map(act, drawn, 60)
        assert [task for task, _ in itertools.islice(stream, 10)] == list(range(10))
    assert next(drawn) <= 10 + 2 * LOOKAHEAD


@linux
def test_a_worker_killed_while_idle_costs_nothing():
    with Workers(1) as workers:
        [(_, pid)] = workers.map(act, ["pid"], 60)
        os.kill(pid, signal.SIGKILL)
        assert ends(pid)
        assert list(workers.map(act, [1, 2], 60)) == [(1, 1), (2, 2)]


def test_workers_are_spawned_beside_threads():
    found = []

    def run():
        with Workers(1) as workers:
            found.extend(result for _, result in workers.map(time.sleep, [0, 60, 0], 0.5))

    thread = threading.Thread(target=run)
    thread.start()
    thread.join()
    assert [type(result) for result in found] == [type(None), Lost, type(None)]


BUSY = """
import multiprocessing, operator, os, sys, time
from pacproofs.workers.pool import Workers
multiprocessing.set_start_method(sys.argv[1])
with Workers(2) as workers:
    for _, pid in workers.map(operator.call, [os.getpid, os.getpid], 60):
        print(pid, flush=True)
    list(workers.map(sum, [range(10**15)] * 2, 60))
"""


@linux
@pytest.mark.parametrize("method", ["fork", "spawn"])
@pytest.mark.parametrize("blow", ["SIGKILL", "SIGINT"])
def test_workers_end_with_a_parent_that_has_no_main_guard(method, blow, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(BUSY)
    command = [sys.executable, script, method]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        pids = [int(parent.stdout.readline()) for _ in range(2)]
        time.sleep(0.1)
        parent.send_signal(signal.Signals[blow])
    assert len(set(pids)) == 2
    assert all(ends(pid) for pid in pids)


@linux
def test_a_lower_inherited_memory_limit_stands():
    script = """
import resource
from pacproofs.workers.pool import Workers
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
with Workers(1) as workers:
    print(*next(workers.map(resource.getrlimit, [resource.RLIMIT_AS], 60))[1])
"""
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output.split() == [str(2**30)] * 2
