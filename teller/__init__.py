"""Continuous, explainable news verification for newsrooms."""
