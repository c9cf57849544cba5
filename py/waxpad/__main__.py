import sys

from waxpad.cli import main

sys.exit(main())
