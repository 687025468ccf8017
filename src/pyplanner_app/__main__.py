"""`python -m pyplanner_app` is the `pyplanner` command."""

import sys

from pyplanner_app.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
