"""`teller feeds` and `teller ingest`."""

import typer

app = typer.Typer()
