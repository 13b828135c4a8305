"""Which fingerprints count as one model, so that a desk can change machines and keep its answers."""


def at_full_precision(fingerprint: str) -> str:
    """Answers in bfloat16 are so near to those in float32 that either serves. Those in int8 are not."""
    return fingerprint.replace(" bfloat16 window=", " float32 window=")


def serves_for(stored: str, wanted: str) -> bool:
    return at_full_precision(stored) == at_full_precision(wanted)
