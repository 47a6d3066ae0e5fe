"""What only a real process shows: imports, pipes, signals and terminals."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

from pacproofs.cli import progress

PACPROOFS = [sys.executable, "-m", "pacproofs"]
LINE = json.dumps({"claim": "x^2 >= 0"}) + "\n"
HEAVY = {"sympy", "hypothesis", "numpy", "scipy", "jinja2", "matplotlib"}
linux = pytest.mark.skipif(sys.platform != "linux", reason="uses signals and /proc")


def imported(*words):
    command = [sys.executable, "-X", "importtime", *PACPROOFS[1:], *words]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


def piped_batch():
    command = [*PACPROOFS, "prove", "--batch", "-", "--json", "--jobs", "1"]
    pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE}
    # A shell's background job ignores SIGINT, and a child would inherit that.
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return subprocess.Popen(command, **pipes, text=True, bufsize=1, start_new_session=True)
    finally:
        signal.signal(signal.SIGINT, earlier)


def ask(process):
    process.stdin.write(LINE)
    return json.loads(process.stdout.readline())["verdict"]


def test_commands_import_only_what_they_need(tmp_path):
    assert not imported("--help") & {"flint", *HEAVY}
    assert not imported("prove", "x^2 >= 0", "--certificate", tmp_path / "c.json") & HEAVY
    replaying = imported("verify", tmp_path)
    assert "pacproofs.kernel.certificates" in replaying
    assert not replaying & {"pacproofs.prover", "pacproofs.refute", "lark", *HEAVY}


@linux
@pytest.mark.parametrize("blow", ["SIGINT", "SIGTERM"])
def test_answers_stream_and_an_interrupt_leaves_no_process(blow):
    with piped_batch() as process:
        assert [ask(process), ask(process)] == ["proved", "proved"]
        os.killpg(process.pid, signal.Signals[blow])
        assert (process.wait(), process.stderr.read()) == (130, "")
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)


@linux
def test_a_batch_outlives_its_worker():
    with piped_batch() as process:
        assert ask(process) == "proved"
        worker = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text()
        os.kill(int(worker), signal.SIGKILL)
        assert ask(process) in ("proved", "tested")
        assert ask(process) == "proved"


@linux
def test_a_closed_pipe_is_quiet():
    with piped_batch() as process:
        assert ask(process) == "proved"
        process.stdout.close()
        process.stdin.write(LINE)
        assert (process.wait(), process.stderr.read()) == (141, "")


def test_a_terminal_without_greek_still_gets_its_answer():
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    output = subprocess.check_output([*PACPROOFS, "prove", "ε² ≥ 0"], env=environment)
    assert output.startswith(b"PROVED")


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_on_a_terminal_only(terminal, capsys, monkeypatch):
    monkeypatch.setattr(progress, "QUIET", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    with progress.Progress(4, "steps") as line:
        line.advance()
    out, err = capsys.readouterr()
    assert (out, "1/4 steps" in err, err.endswith(" \r")) == ("", terminal, terminal)
