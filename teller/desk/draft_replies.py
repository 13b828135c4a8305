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

    commented = with_comments(draft, [_with_its_failure(each) for each in results])
    return Response(commented, headers=headers, media_type=WORD)


def _with_its_failure(result: Mapping[str, Any]) -> Mapping[str, Any]:
    """A sentence that was not checked gets a comment too, so that it does not look clean."""
    if not result["failure"]:
        return result
    whole = {"claimed": result["sentence"], "start": 0, "end": len(result["sentence"]), "quote": None}
    unchecked = whole | {"kind": "not_checked", "in_words": f"Not checked: {result['failure']}"}
    return {**result, "problems": [*result["problems"], unchecked]}
