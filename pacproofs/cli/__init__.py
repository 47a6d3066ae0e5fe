"""The `pacproofs` command. Each subcommand is a module, imported only when it is run."""

from __future__ import annotations

import argparse
import atexit
import gc
import io
import os
import signal
import sys
from importlib import import_module

from pacproofs import __version__
from pacproofs.cli.arguments import UsageError

COMMANDS = {
    "audit": "check derivations (.py) and manuscripts (.tex, .md), or the bundled papers",
    "prove": "prove or refute one claim, or a batch of them",
    "sharpen": "find how far a claim's range can go, and how tight its constants can be",
    "verify": "replay certificates in the kernel, with no search",
    "experiment": "run the papers' algorithms against their claimed bounds",
    "new": "write a short working derivation to start from",
}
EPILOG = """\
examples:
  pacproofs audit
  pacproofs prove "log(1 + x) <= x" --where "x > -1"

exit status:
  0  every step is proved, assumed or a confirmed erratum
  1  look here: a step is refuted, undefined, vacuous or suspect, a derivation has
     a gap, or a recorded erratum does not hold
  2  bad usage, or an error
  3  nothing fails, and not all is proved: a step is tested or unread, a step of a
     manuscript is a gap or only follows, or there was nothing to check
"""
INTERRUPTED, CLOSED_PIPE = 130, 141
"""The statuses that shells give to a process ended by SIGINT or SIGPIPE."""


def main(arguments: list[str] | None = None) -> int:
    """Run a command line, and return its exit status."""
    words = sys.argv[1:] if arguments is None else arguments
    command = _parser().parse_args(words[:1]).command
    # Collecting garbage among the imports and at exit takes a tenth of a short run.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status: int = import_module(f"pacproofs.cli.{command}").main(words[1:])
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes stdout again as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return CLOSED_PIPE
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except UsageError as error:
        cause = str(error)
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        cause = f"a fault in pacproofs ({error!r}); PYTHONDEVMODE=1 shows where"
    print(f"pacproofs {command}: error: {cause}", file=sys.stderr)
    return 2


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pacproofs",
        description="Check a derivation: each step gets a proof over its whole range,\n"
        "a counterexample and a repair, or a plain 'not settled'.",
        epilog=EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"pacproofs {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, title="commands")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser
