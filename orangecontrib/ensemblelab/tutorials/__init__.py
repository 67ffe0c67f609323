"""Example workflows, and the sample data that they open."""
