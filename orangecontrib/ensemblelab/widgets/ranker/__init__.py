"""The parts of the Model Ranker widget."""
