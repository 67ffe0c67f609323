"""Ensemble Lab: rank, compare and combine models on the Orange canvas."""
