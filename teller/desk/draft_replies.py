"""A draft's check as a reply, for the Draft page and the API: a line at a time, or as a Word copy."""

from collections.abc import Generator, Iterable, Mapping
from contextlib import closing
from typing import Any, cast

from fastapi.responses import Response

from teller.desk.json_lines import JsonLines
from teller.drafts.records import GivenFile
from teller.drafts.results import DraftCheck

WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"


def as_lines(started: DraftCheck, headers: Mapping[str, str]) -> Response:
    def lines() -> Generator[dict[str, Any], None, None]:
        with closing(cast(Generator[dict[str, Any], None, None], started.results)) as results:
            yield {"sentences": started.sentences, "notes": started.notes}
            yield from results

    # Airflow would otherwise compress the lines, and hold them back to do so.
    return JsonLines(lines(), {**headers, "Content-Encoding": "identity"})


def as_word(draft: GivenFile, results: Iterable[Mapping[str, Any]], headers: Mapping[str, str]) -> Response:
    from teller.pipeline.drafts.commenting import with_comments

    return Response(with_comments(draft, list(results)), headers=headers, media_type=WORD)
