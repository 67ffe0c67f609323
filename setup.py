"""Package definition of Orange3-EnsembleLab."""

import runpy
from pathlib import Path

from setuptools import find_namespace_packages, setup
from setuptools.command.build_py import build_py

PACKAGE = "orangecontrib.ensemblelab"
# These live once, at the top of the repository, and are installed inside the package.
MOVED = {f"{PACKAGE}.icons": "icons", f"{PACKAGE}.help": "doc"}


class BuildWithHelp(build_py):
    """Turns the manual into the HTML that F1 opens, before the package's files are collected."""

    def run(self) -> None:
        runpy.run_path("scripts/help_pages.py", run_name="__main__")
        super().run()


setup(
    cmdclass={"build_py": BuildWithHelp},
    name="Orange3-EnsembleLab",
    version="0.1.0",
    description="Rank, compare and combine models on the Orange canvas.",
    long_description=(Path(__file__).parent / "README.md").read_text(encoding="utf-8"),
    long_description_content_type="text/markdown",
    license="GPL-3.0-or-later",
    keywords=["orange3 add-on", "ensemble", "model comparison", "QSAR"],
    python_requires=">=3.11",
    packages=[*find_namespace_packages(include=[f"{PACKAGE}*"], exclude=["*.__pycache__"]), *MOVED],
    package_dir={"orangecontrib": "orangecontrib", **MOVED},
    package_data={"": ["*.svg", "*.ows", "data/*", "data/*/*", "*.html", "*/*.html", "*/*.png"]},
    # Lower bounds only, no newer than Orange's own: installing us leaves a user's stack as it is.
    install_requires=[
        "Orange3>=3.39",
        "AnyQt>=0.2",
        "joblib>=1.2",
        "numpy>=1.21",
        "orange-canvas-core>=0.2.5",
        "orange-widget-base>=4.25",
        "pandas>=1.4",
        "pyqtgraph>=0.13.1",
        "scikit-learn>=1.5.1",
        "scipy>=1.9",
        "threadpoolctl>=3.1",
        "cloudpickle",
        "xlsxwriter",
    ],
    extras_require={
        "qt": ["PyQt6>=6.5", "PyQt6-WebEngine>=6.5"],
        "cluster": ["distributed>=2024.1"],
        "dev": [
            "build",
            "distributed",
            "hypothesis",
            "import-linter",
            "markdown-it-py",
            "mypy",
            "psutil",
            "pytest",
            "pytest-xdist",
            "ruff",
            "setuptools>=70.1",
        ],
    },
    entry_points={
        "orange3.addon": [f"Ensemble Lab = {PACKAGE}"],
        "orange.widgets": [f"Ensemble Lab = {PACKAGE}.widgets"],
        "orange.canvas.help": [f"html-index = {PACKAGE}.help:WIDGET_HELP_PATH"],
        "orange.widgets.tutorials": [f"Ensemble Lab = {PACKAGE}.tutorials"],
    },
)
