"""Keeping apart the tables of one source that have come out under the same name."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from teller.evidence.sources import Document
from teller.statistics.summaries import summary_of
from teller.statistics.tables.clashes import clashing
from teller.text.cells import is_unnamed
from teller.text.measure_names import says_something, without_file_words

_REVISES = (
    "{} gives other figures under the same name. With no release dates, the later to be read revises it."
)


def told_apart(documents: list[Document], *, has_one_title: bool) -> list[Document]:
    """Labels each table that disagrees with another by what is its own: a heading, its sheet or its file.

    Files that name their series alike are releases of one table, unless the desk `has_one_title` for all.
    """
    places = [at for at, each in enumerate(documents) if each.series]
    documents = list(documents)
    for group in clashing([(documents[at].series, documents[at].published_at) for at in places]):
        members = [places[at] for at in sorted(group)]
        tables = [documents[at] for at in members]
        files = [each.key.rpartition("#")[0] for each in tables]
        if len(set(files)) == len(files) and not has_one_title:
            for at, earlier in zip(members[1:], files, strict=False):
                documents[at] = replace(
                    documents[at], text=f"{documents[at].text} {_REVISES.format(Path(earlier).name)}"
                )
        else:
            for at, label in zip(members, _own_names(tables), strict=True):
                documents[at] = _labelled(documents[at], label)
    return documents


def _own_names(tables: Sequence[Document]) -> list[str]:
    headings = [list(each.series[0].headings) for each in tables]
    keys = [each.key.rpartition("#") for each in tables]
    sheets = [key.rpartition("table ")[0].strip() for _, _, key in keys]
    stems = [without_file_words(Path(file).stem) for file, _, _ in keys]
    options = (
        [", ".join(each for each in own if not all(each in other for other in headings)) for own in headings],
        [sheet if says_something(sheet) or not is_unnamed(sheet) else "" for sheet in sheets],
        stems,
    )
    last = [f"{file} {key}" if len({file for file, _, _ in keys}) > 1 else key for file, _, key in keys]
    return next((names for names in options if all(names) and len(set(names)) == len(names)), last)


def _labelled(table: Document, label: str) -> Document:
    series = [replace(each, labels=(*each.labels, label)) for each in table.series]
    return replace(
        table, series=series, text=table.text.replace(summary_of(table.series), summary_of(series))
    )
