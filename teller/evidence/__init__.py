"""Trusted documents in, the passages that bear on a claim out."""
