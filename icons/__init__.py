"""The SVG icons of the category and the widgets."""

from pathlib import Path


def icon_path(name: str) -> str:
    """Return an icon's full path, as in an editable install this folder is outside the package."""
    return str(Path(__file__).with_name(f"{name}.svg"))
