import sys

from problembook.cli import main

sys.exit(main())
