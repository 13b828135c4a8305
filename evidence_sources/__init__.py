"""Kinds of trusted source, found through the `teller.evidence_sources` entry-point group."""

import teller  # noqa: F401  It keeps the old paths of moved modules working.
