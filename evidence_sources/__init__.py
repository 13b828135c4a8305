"""Kinds of trusted source, found through the `teller.evidence_sources` entry-point group."""
