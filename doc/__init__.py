"""The manual, installed inside the package as the help that F1 opens."""

from pathlib import Path

# Orange fills in fields in braces, so those of the path itself are doubled.
_INDEX = str(Path(__file__).with_name("index.html")).replace("{", "{{").replace("}", "}}")
WIDGET_HELP_PATH = ((_INDEX, None),)
