"""Run a workflow with no screen: print each Ensemble Lab widget's verdict and save its plots."""

from __future__ import annotations

import argparse
import os
import re
import sys
import tempfile
import warnings
from pathlib import Path

from . import DEMO


def main() -> int:
    parser = argparse.ArgumentParser(f"python -m {__package__}", description=__doc__)
    parser.add_argument("workflow", nargs="?", type=Path, default=DEMO, help="default: the demo")
    parser.add_argument(
        "--output", type=Path, default=Path("demo-output"), help="the plots' folder"
    )
    arguments = parser.parse_args()
    if not arguments.workflow.is_file():
        parser.error(f"there is no workflow at {arguments.workflow}")
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    warnings.filterwarnings("ignore", module="[Oo]range(widget|canvas)?\\.")  # Theirs to mend.
    from .workflow import Workflow, discover  # isort: skip  (Qt reads the platform when it starts)
    from orangewidget.io import PngFormat
    from orangewidget.settings import set_widget_settings_dir_components

    from ..widgets.shared.base import LabWidget

    arguments.output.mkdir(parents=True, exist_ok=True)
    # A closing widget stores its settings as the user's defaults, which this run must not change.
    scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    discover()
    set_widget_settings_dir_components(scratch.name, "")
    with scratch, Workflow(arguments.workflow) as workflow:
        workflow.settle(seconds=float("inf"))
        for title, widget in workflow.widgets.items():
            if isinstance(widget, LabWidget):
                print(f"{title}\n    {widget.verdict}")
                for page, plot in widget.results.plots():
                    name = "-".join(re.findall(r"\w+", f"{title} {page.title}")).lower()
                    PngFormat.write(str(arguments.output / f"{name}.png"), plot.picture())
        errors = workflow.errors()
    print(f"The plots are in {arguments.output.resolve()}")
    print(*errors, sep="\n", end="\n" * bool(errors), file=sys.stderr)
    return bool(errors)


if __name__ == "__main__":
    sys.exit(main())
