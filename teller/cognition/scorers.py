"""Which fingerprints count as one model, so that a desk can change machines and keep its answers."""

_SCREENED = " screened by "


def screened(fingerprint: str, screen: str) -> str:
    return f"{fingerprint}{_SCREENED}{screen}"


def is_screened(fingerprint: str) -> bool:
    return _SCREENED in fingerprint


def at_full_precision(fingerprint: str) -> str:
    """Answers in bfloat16 are so near to those in float32 that either serves. Those in int8 are not."""
    return fingerprint.replace(" bfloat16 window=", " float32 window=")


def model_behind(fingerprint: str) -> str:
    """The same for all answers that one rule may be fitted to."""
    return at_full_precision(fingerprint.partition(_SCREENED)[0])


def serves_for(stored: str, wanted: str) -> bool:
    """A model's own answer serves where its screen's would, but not the reverse."""
    return at_full_precision(stored) in (at_full_precision(wanted), model_behind(wanted))
