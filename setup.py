"""Package definition of Orange3-EnsembleLab."""

from pathlib import Path

from setuptools import find_namespace_packages, setup

PACKAGE = "orangecontrib.ensemblelab"
ICONS = f"{PACKAGE}.icons"

setup(
    name="Orange3-EnsembleLab",
    version="0.1.0",
    description="Rank, compare and combine models on the Orange canvas.",
    long_description=(Path(__file__).parent / "README.md").read_text(encoding="utf-8"),
    long_description_content_type="text/markdown",
    license="GPL-3.0-or-later",
    keywords=["orange3 add-on", "ensemble", "model comparison", "QSAR"],
    python_requires=">=3.11",
    packages=[*find_namespace_packages(include=[f"{PACKAGE}*"], exclude=["*.__pycache__"]), ICONS],
    # The icons live once, at the top of the repository, and are installed inside the package.
    package_dir={"orangecontrib": "orangecontrib", ICONS: "icons"},
    package_data={"": ["*.svg", "*.ows", "data/*", "data/*/*", "*.html", "*.png"]},
    # Lower bounds only, no newer than Orange's own: installing us leaves a user's stack as it is.
    install_requires=[
        "Orange3>=3.39",
        "AnyQt>=0.2",
        "joblib>=1.2",
        "numpy>=1.21",
        "orange-canvas-core>=0.2.5",
        "orange-widget-base>=4.25",
        "pandas>=2.0.1",
        "pyqtgraph>=0.13.1",
        "scikit-learn>=1.5.1",
        "scipy>=1.9",
        "threadpoolctl>=3.1",
        "cloudpickle>=2.0",
    ],
    extras_require={
        "qt": ["PyQt6>=6.5", "PyQt6-WebEngine>=6.5"],
        "cluster": ["distributed>=2024.1"],
        "dev": [
            "build",
            "distributed",
            "hypothesis",
            "import-linter",
            "mypy",
            "psutil",
            "pytest",
            "pytest-xdist",
            "ruff",
        ],
    },
    entry_points={
        "orange3.addon": [f"Ensemble Lab = {PACKAGE}"],
        "orange.widgets": [f"Ensemble Lab = {PACKAGE}.widgets"],
        "orange.widgets.tutorials": [f"Ensemble Lab = {PACKAGE}.tutorials"],
    },
)
