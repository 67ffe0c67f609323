"""The parts of the Ensemble Benchmark widget."""
