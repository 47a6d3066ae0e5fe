"""One worker process: how it is started and confined, and the loop that it runs."""

from __future__ import annotations

import faulthandler
import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from time import monotonic
from types import ModuleType
from typing import Any

GC_THRESHOLDS = (2_000, 300, 50)
"""New objects are looked over while they are still in the processor's cache, and the others seldom:
a search holds on to most of them until it ends."""
QUICK = 0.02
"""A task is quick if it takes less than these seconds."""


@dataclass(frozen=True)
class Lost:
    """Stands for the result of a task that did not finish."""

    cause: str
    """For the user, such as "stopped at the time limit of 5 s"."""
    timed_out: bool
    seconds: float
    partial: Any = None
    """The task's last checkpoint, if it made one."""


class Message:
    """What a worker sends: one of these, a value, and a number of seconds."""

    READY, CHECKPOINT, RESULT, FAULT = range(4)


_parent: Connection | None = None
_launching = threading.Lock()


def checkpoint(partial: object, seconds: float | None = None) -> None:
    """Inside a task: leave `partial` with the parent, in case the task is lost from here on.

    With `seconds`, the task's time limit becomes that long from now.
    """
    if _parent is not None:
        _parent.send((Message.CHECKPOINT, partial, seconds))


def can_fork() -> bool:
    """Forking takes a millisecond, but is safe only on Linux and without other threads."""
    wanted = multiprocessing.get_start_method(allow_none=True) in (None, "fork")
    return sys.platform == "linux" and wanted and threading.active_count() == 1


def launch(preload: Sequence[str], memory: int) -> tuple[BaseProcess, Connection]:
    """Start a worker, and return it with the pipe to it."""
    ours, theirs = multiprocessing.Pipe()
    arguments = (theirs, preload, memory)
    process: BaseProcess
    if sys.platform == "linux" and can_fork():
        for name in preload:
            import_module(name)
        process = multiprocessing.get_context("fork").Process(target=_serve, args=arguments)
    else:
        process = multiprocessing.get_context("spawn").Process(target=_serve, args=arguments)
    process.daemon = True
    with _launching, _apart_from_the_caller(), theirs:
        process.start()
    return process, ours


@contextmanager
def _apart_from_the_caller() -> Iterator[None]:
    """Keep multiprocessing from rerunning the user's script, and let its pools' workers call us.

    Ctrl-C is held back meanwhile, since a new worker inherits the mask and must never see one.
    """
    caller, main = multiprocessing.current_process(), sys.modules["__main__"]
    daemon, caller.daemon = caller.daemon, False
    sys.modules["__main__"] = ModuleType("__main__")
    if sys.platform != "win32":
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        sys.modules["__main__"], caller.daemon = main, daemon
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def death(status: int | None) -> str:
    """Why a worker ended, from its exit status."""
    if status is None or status >= 0:
        return f"the worker exited with status {status}"
    name = {number.value: number.name for number in signal.Signals}.get(
        -status, f"signal {-status}"
    )
    if name == "SIGABRT":
        return "the worker aborted (SIGABRT), as FLINT does when it runs out of memory"
    if name in ("SIGFPE", "SIGSEGV", "SIGBUS"):
        return f"the worker crashed ({name}), as FLINT does on a number too large to hold"
    return f"the worker was killed ({name})"


def _serve(pipe: Connection, preload: Sequence[str], memory: int) -> None:
    global _parent
    _parent = pipe
    _detach()
    _die_with_parent()
    for name in preload:
        import_module(name)
    _cap(memory)
    gc.freeze()
    gc.set_threshold(*GC_THRESHOLDS)
    pipe.send((Message.READY, None, None))
    while True:
        payload = pipe.recv_bytes()
        start = monotonic()
        try:
            function, task = pickle.loads(payload)
            result = function(task)
            seconds = monotonic() - start
            if seconds > QUICK:
                _collect_garbage()
            pipe.send_bytes(pickle.dumps((Message.RESULT, result, seconds)))
            continue
        except MemoryError:
            cause = "the worker ran out of memory"
        except RecursionError:
            cause = "the worker ran out of stack: a formula or its proof is nested too deeply"
        except Exception as error:
            cause = f"the worker failed with {type(error).__name__}: {error}"
        pipe.send((Message.FAULT, cause, None))


def _collect_garbage() -> None:
    """What the last tasks held on to is garbage now, and keeps its terms alive.

    A slow task clears it up before it answers, so that no quick one has to wait for that.
    """
    _, young_rounds, older_rounds = gc.get_count()
    if young_rounds >= 10:
        gc.collect(1 if older_rounds < GC_THRESHOLDS[2] else 2)


def _detach() -> None:
    """Leave Ctrl-C and the terminal to the parent: FLINT prints as it aborts."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    faulthandler.disable()
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    for descriptor in (1, 2):
        os.dup2(sys.stdout.fileno(), descriptor)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    if sys.platform == "linux":
        import fcntl

        # The system ends us by SIGIO when the parent's pipe closes, even inside a call to FLINT.
        signal.signal(signal.SIGIO, signal.SIG_DFL)
        fcntl.fcntl(parent.sentinel, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(parent.sentinel, fcntl.F_SETFL, os.O_ASYNC)
        if not parent.is_alive():
            os._exit(1)
    else:

        def watch() -> None:
            parent.join()
            os._exit(1)

        threading.Thread(target=watch, daemon=True).start()


def _cap(memory: int) -> None:
    """Allow `memory` more bytes, unless the inherited limit is lower. Only Linux enforces one."""
    if sys.platform == "linux":
        import resource

        with open("/proc/self/statm", encoding="ascii") as sizes:
            cap = int(sizes.read().split()[0]) * resource.getpagesize() + memory
        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        if soft == resource.RLIM_INFINITY or cap < soft:
            resource.setrlimit(resource.RLIMIT_AS, (cap, hard))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
