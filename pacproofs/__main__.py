"""`python -m pacproofs` is the `pacproofs` command."""

import sys

from pacproofs.cli import main

sys.exit(main())
