"""The parts of the Split Comparator widget."""
