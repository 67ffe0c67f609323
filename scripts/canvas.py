"""Lay out a workflow in code, and save it in Orange's format."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from orangecanvas.scheme import Scheme, SchemeLink, SchemeNode, SchemeTextAnnotation
from orangecanvas.utils import name_lookup
from orangewidget.settings import ContextSetting
from orangewidget.utils.filedialogs import RecentPath

from orangecontrib.ensemblelab.tutorials.workflow import discover

_ACROSS, _DOWN = 150, 95
#: Settings that belong to the user's machine and not to a lesson.
_PERSONAL = {"cores", "use_cache", "cache_megabytes", "scheduler", "stored_path", "filter"}


def _defaults(widget: type[Any]) -> dict[str, Any]:
    """Return a widget's plain settings. Unstated ones would be those that the user last chose."""
    settings = widget.settingsHandler.provider.settings.items()
    names = [name for name, each in settings if not isinstance(each, ContextSetting)]
    values = {name: getattr(widget, name).default for name in names if name not in _PERSONAL}
    plain = {
        name: each for name, each in values.items() if type(each) in (bool, int, float, str, dict)
    }
    return plain | {"__version__": widget.settings_version}


def _point(place: tuple[float, float]) -> tuple[float, float]:
    # The canvas takes a node at the origin for one that has no place yet.
    return (place[0] + 0.6) * _ACROSS, (place[1] + 1.5) * _DOWN


class Canvas:
    """A workflow under construction. Places are (column, row) on a grid."""

    def __init__(self, title: str, description: str) -> None:
        self.scheme = Scheme(title=title, description=description)
        self._widgets = {each.name: each for each in discover().widgets()}

    def add(
        self, widget: str, place: tuple[float, float], title: str = "", **settings: Any
    ) -> SchemeNode:
        position = _point(place)
        description = self._widgets[widget]
        settings = _defaults(name_lookup(description.qualified_name)) | settings
        node = SchemeNode(description, title or widget, position, settings)
        self.scheme.add_node(node)
        return node

    def file(self, path: str, place: tuple[float, float], title: str) -> SchemeNode:
        """Add a File widget for one of our files, under data/, or one of Orange's."""
        root = "basedir" if path.startswith("data/") else "sample-datasets"
        return self.add("File", place, title, recent_paths=[RecentPath("", root, path)])

    def link(self, source: SchemeNode, output: str, sink: SchemeNode, input_: str = "") -> None:
        channels = source.output_channel(output), sink.input_channel(input_ or output)
        self.scheme.add_link(SchemeLink(source, channels[0], sink, channels[1]))

    def note(self, place: tuple[float, float], width: float, text: str) -> None:
        """Write Markdown on the canvas."""
        box = (*_point(place), width * _ACROSS, 30)
        self.scheme.add_annotation(SchemeTextAnnotation(box, text, "text/markdown"))

    def save(self, path: Path) -> None:
        # Only the File widget's path is pickled, as a type that the canvas loads without asking.
        with path.open("wb") as file:
            self.scheme.save_to(file, pretty=True, pickle_fallback=True)
