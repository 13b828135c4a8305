"""Verdicts in, explanations out."""
