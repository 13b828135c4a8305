"""A draft and its documents, read in memory and within limits. Nothing of them is written anywhere."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from teller.documents.decoding import legible
from teller.documents.lengths import TooLongError
from teller.drafts.records import DraftText, GivenFile, Reference
from teller.errors import InputError
from teller.pipeline.drafts import table_files
from teller.pipeline.drafts.prose import PROSE_SUFFIXES, document_in, draft_in

MAX_FILE_BYTES = 20 * 10**6
MAX_TOTAL_BYTES = 50 * 10**6
MAX_REFERENCES = 20
MAX_DRAFT_WORDS = 10_000
MAX_REFERENCE_WORDS = 200_000
"""For all of a draft's documents together."""

DRAFT_SUFFIXES = PROSE_SUFFIXES
REFERENCE_SUFFIXES = (*PROSE_SUFFIXES, *table_files.SUFFIXES)


def given_file(path: Path) -> GivenFile:
    """It is named without its folders."""
    shown = legible(str(path))
    try:
        if path.is_dir():
            raise InputError(f"{shown} is a folder: give the files in it one by one.")
        _check_size(shown, path.stat().st_size)
        with path.open("rb") as file:
            # A pipe declares no size.
            content = file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError as error:
        raise InputError(f"There is no file at {shown}: check the path.") from error
    except OSError as error:
        raise InputError(f"Cannot read {shown}: {error.strerror}.") from error
    _check_size(shown, len(content))
    return GivenFile(legible(path.name), content)


def read_files(
    draft: GivenFile, against: Sequence[GivenFile], now: datetime
) -> tuple[DraftText, list[Reference]]:
    """Documents are kept whole or refused. Tables share the words that the documents leave."""
    if len(against) > MAX_REFERENCES:
        raise InputError(f"{len(against)} documents are more than the limit of {MAX_REFERENCES}: give fewer.")
    _check_file(draft, DRAFT_SUFFIXES, "a draft")
    for file in against:
        _check_file(file, REFERENCE_SUFFIXES, "a document or a table")
    if sum(len(each.content) for each in (draft, *against)) > MAX_TOTAL_BYTES:
        raise InputError(f"The files are over the limit of {MAX_TOTAL_BYTES // 10**6} MB in all: give fewer.")
    text = read_draft(draft)
    read: dict[int, Reference] = {}
    words_left = MAX_REFERENCE_WORDS
    # Small tables go first, so that a large one has whatever they do not use.
    order = sorted(enumerate(against), key=lambda each: (_is_table(each[1]), len(each[1].content)))
    for count, (at, file) in enumerate(order):
        share = words_left // (len(order) - count) if _is_table(file) else words_left
        read[at] = _reference(file, now, share)
        words_left -= _words(read[at])
    return text, [read[at] for at in range(len(against))]


def read_draft(file: GivenFile) -> DraftText:
    """Every paragraph of the story, in order and in the writer's words."""
    _check_file(file, DRAFT_SUFFIXES, "a draft")
    with faults_named(file):
        text = draft_in(file, MAX_DRAFT_WORDS)
        if sum(len(each.text.split()) for each in text.paragraphs) > MAX_DRAFT_WORDS:
            raise TooLongError(MAX_DRAFT_WORDS)
        if not text.paragraphs:
            raise InputError(" ".join(["It holds no text to check.", *text.omissions]))
    return text


def read_reference(file: GivenFile, now: datetime) -> Reference:
    """All that it says, whether or not the desk would trust it as evidence."""
    _check_file(file, REFERENCE_SUFFIXES, "a document or a table")
    return _reference(file, now, MAX_REFERENCE_WORDS)


@contextmanager
def faults_named(file: GivenFile) -> Iterator[None]:
    """Whatever a reader raises becomes an `InputError` that names the file."""
    try:
        yield
    except InputError as error:
        if str(error).startswith((f"{Path(file.name)}: ", f"{Path(file.name)}, ")):
            raise
        raise InputError(f"{file.name}: {error}") from error
    except Exception as error:
        # A library's own message may quote the file, and a traceback may reach a log.
        raise InputError(
            f"{file.name}: It cannot be read ({type(error).__name__}): save it again, or in another format."
        ) from None


def _reference(file: GivenFile, now: datetime, most_words: int) -> Reference:
    with faults_named(file):
        try:
            reference = (table_files.table_in if _is_table(file) else document_in)(file, now, most_words)
            if _words(reference) > most_words:
                raise TooLongError(most_words)
        except TooLongError as error:
            raise InputError(
                f"It takes the documents past the limit of {MAX_REFERENCE_WORDS:,} words in all: "
                "give only the parts that the draft draws on."
            ) from error
        if not (reference.paragraphs or reference.series or (_is_table(file) and reference.omissions)):
            raise InputError(" ".join(["It holds no text to check against.", *reference.omissions]))
    return reference


def _check_file(file: GivenFile, suffixes: Sequence[str], role: str) -> None:
    if (suffix := Path(file.name).suffix.lower()) not in suffixes:
        cause = (
            f"Teller does not read a {suffix} file as {role}"
            if suffix
            else "Its name has no ending to show its kind"
        )
        raise InputError(f"{file.name}: {cause}: use {' '.join(suffixes)}.")
    _check_size(file.name, len(file.content))


def _check_size(name: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(
            f"{name}: It is over the limit of {MAX_FILE_BYTES // 10**6} MB for a file: split it."
        )


def _is_table(file: GivenFile) -> bool:
    return Path(file.name).suffix.lower() in table_files.SUFFIXES


def _words(reference: Reference) -> int:
    return sum(len(each.text.split()) for each in reference.paragraphs)
