"""What prompts about one context have in common, so that it is computed once."""

from collections.abc import Sequence

from teller.cognition.backends.local import Tokens


def shared_length(family: Sequence[Tokens]) -> int:
    """The length of the common prefix, leaving each prompt at least one token of its own."""
    first, last = min(family), max(family)
    most = min(map(len, family)) - 1
    return next((index for index in range(most) if first[index] != last[index]), most)
