"""Split Comparator's built-in methods."""

from .catalog import METHODS, Builtin, methods_for

__all__ = ["METHODS", "Builtin", "methods_for"]
