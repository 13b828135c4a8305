"""Continuous, explainable news verification for newsrooms."""

from teller import old_imports

old_imports.install()
