"""Feeds and pages in, articles out."""
