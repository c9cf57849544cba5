"""The `waxpad` command: the only layer that touches files and the terminal."""

import importlib
import io
import os
import sys
import traceback
from collections.abc import Sequence

from waxpad.cli import status
from waxpad.cli.arguments import parse_arguments


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and give its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        options = parse_arguments(sys.argv[1:] if argv is None else argv)
        # Each command's module is imported on use, since the big ones take a while.
        result: int = importlib.import_module(f"waxpad.cli.{options.command}").main(options)
        sys.stdout.flush()
        return result
    except status.Failure as failure:
        status.complain(str(failure))
        return failure.status
    except status.Rejected:
        return status.REJECTED
    except KeyboardInterrupt:
        return status.INTERRUPTED
    except BrokenPipeError:
        # Python would complain when it flushes the closed pipe at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return status.PIPE_CLOSED
    except Exception:
        traceback.print_exc()
        status.complain("internal error: this is a bug in Waxpad, not in your input")
        return status.INTERNAL
