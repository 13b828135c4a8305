"""Failures that Teller can name. Each message is one line that gives the cause and what to do."""


class TellerError(Exception):
    """Something outside the user's input went wrong."""

    exit_status = 1


class InputError(TellerError):
    """A file, setting or argument that the user gave cannot be used."""

    exit_status = 2


class ModelError(TellerError):
    """A model could not be fetched, loaded or reached."""
