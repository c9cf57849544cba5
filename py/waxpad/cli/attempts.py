"""Turns the ways in which work can fail into a message and an exit status."""

from argparse import Namespace
from collections.abc import Callable, Iterable
from functools import partial

from waxpad.cli.files import OcamlError, Oversize
from waxpad.cli.report import report, report_from_ocaml
from waxpad.cli.status import OK, REJECTED, Failure, Rejected, complain
from waxpad.collector import collector_paused


def attempt(work: Callable[[], int], options: Namespace) -> int:
    try:
        return work()
    except Oversize as oversize:
        report([oversize.diagnostic], oversize.source, options)
        return REJECTED
    except OcamlError as error:
        report_from_ocaml(str(error), error.path, options)
        return REJECTED
    except Rejected:
        return REJECTED
    except MemoryError:
        complain("there is not enough memory for this input")
        return REJECTED
    except Failure as failure:
        complain(str(failure))
        return failure.status


def for_each(paths: Iterable[str], handle: Callable[[str], int], options: Namespace) -> int:
    """The highest status of all the files. One that fails does not stop the others."""
    worst = OK
    for path in paths:
        with collector_paused():  # Between files it runs, so that their garbage does not add up.
            worst = max(worst, attempt(partial(handle, path), options))
    return worst
