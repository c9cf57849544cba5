#!/usr/bin/env python3
"""Builds, serves and tests Waxpad; see `python3 build.py --help`."""

import os
import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("build.py: this Python is too old: install Python 3.11 or later")
    sys.path[0] = os.path.join(os.path.dirname(os.path.abspath(__file__)), "py")
    from waxpad_build.commands import main

    sys.exit(main(sys.argv[1:]))
