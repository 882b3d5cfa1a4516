"""Running cardprint in a process of its own, whether or not it is installed."""

import os
import sys
from pathlib import Path

import cardprint

COMMAND = [sys.executable, "-m", "cardprint"]
ENVIRONMENT = os.environ | {"PYTHONPATH": str(Path(cardprint.__file__).parents[1])}
