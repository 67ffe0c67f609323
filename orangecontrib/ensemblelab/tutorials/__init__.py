"""Example workflows, and the sample data that they open."""

from pathlib import Path

FOLDER = Path(__file__).parent
DEMO = FOLDER / "0-demo.ows"
