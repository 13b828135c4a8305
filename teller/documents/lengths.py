"""Refusing a long document before the work of reading it is done."""

from teller.errors import InputError

# A count from a file's raw text takes in markup, headers and hidden words, so it is given this much room.
_SPARE = 2
_CHARACTERS_IN_A_WORD = 7


class TooLongError(InputError):
    def __init__(self, most_words: int) -> None:
        super().__init__(f"It has more than the limit of {most_words:,} words: split it.")


def check_rough_length(characters: int, most_words: int | None) -> None:
    """Raises `TooLongError` if that many characters must be far more than `most_words`."""
    if most_words is not None and characters > _SPARE * _CHARACTERS_IN_A_WORD * most_words:
        raise TooLongError(most_words)
