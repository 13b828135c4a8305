"""`teller check --draft`: the copy with its problems marked, a paragraph at a time."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import typer
from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from teller.drafts.results import DraftCheck, ProblemResult
from teller.errors import InputError, TellerError
from teller.files import replacing
from teller.pipeline.drafts.checking import check_draft
from teller.pipeline.drafts.files import given_file
from teller.publish.formats import printable
from teller.workspace import Workspace

Result = dict[str, Any]


def check_a_draft(
    workspace: Workspace, path: Path, against: Sequence[Path], comments: Path | None, as_json: bool
) -> None:
    draft, documents = given_file(path), [given_file(each) for each in against]
    if comments:
        _check_the_copy(comments, path, against)
    check = check_draft(workspace, draft, documents)
    for note in check.notes:
        typer.echo(printable(note), err=True)
    results = list(_as_json(check) if as_json else _marked(check, bool(against)))
    if comments:
        from teller.pipeline.drafts.commenting import with_comments

        with replacing(comments) as copy:
            copy.write_bytes(with_comments(draft, results))
        typer.echo(printable(f"The copy with comments is {comments}"), err=True)
    if failed := sum(each["outcome"] == "not_checked" for each in results):
        raise TellerError(f"{failed} of {len(results)} sentences could not be checked: each one says why.")


def _check_the_copy(copy: Path, draft: Path, against: Sequence[Path]) -> None:
    if draft.suffix.lower() != ".docx" or copy.suffix.lower() != ".docx":
        raise InputError("--comments writes a copy of a Word draft: both names must end in .docx.")
    if not copy.parent.is_dir():
        raise InputError(f"There is no folder {copy.parent} for the copy with comments.")
    if copy.exists() and any(copy.samefile(each) for each in (draft, *against)):
        raise InputError(f"--comments would replace {copy}, which is being checked: give a new name.")


def _as_json(check: DraftCheck) -> Iterator[Result]:
    for result in check.results:
        typer.echo(json.dumps(result))
        yield result


def _marked(check: DraftCheck, has_documents: bool) -> Iterator[Result]:
    console = Console(highlight=False)
    console.width = min(console.width, 110) if console.is_terminal else 100_000
    outcomes, paragraph, count = Counter[str](), list[Result](), 0
    following = [each["paragraph"] for each in check.sentences[1:]]
    for result, after in zip(check.results, [*following, None], strict=False):
        outcomes[result["outcome"]] += 1
        paragraph.append(result)
        if after != result["paragraph"]:
            count = _show(console, paragraph, count)
            paragraph = []
        yield result
    console.print(Text(_tally(outcomes, has_documents), "bold"))


def _show(console: Console, paragraph: Sequence[Result], count: int) -> int:
    """`count` problems came before it. Returns the count after it."""
    sentences, notes = [], []
    for result in paragraph:
        numbered = list(enumerate(result["problems"], count + 1))
        count += len(numbered)
        sentences.append(_with_marks(result["sentence"], numbered))
        notes += [_note(number, each) for number, each in numbered]
        if result["failure"]:
            notes.append(Text(printable(f"Not checked: “{result['sentence']}” {result['failure']}"), "red"))
    console.print(
        Text(" ", "bold" if paragraph[0]["part"] in ("headline", "heading") else "").join(sentences)
    )
    for note in notes:
        console.print(Padding(note, (0, 0, 0, 4), expand=False) if console.is_terminal else _indented(note))
    console.print()
    return count


def _indented(note: Text) -> Text:
    return Text("\n").join(Text("    ") + line for line in note.split())


def _with_marks(sentence: str, numbered: Sequence[tuple[int, ProblemResult]]) -> Text:
    """Brackets and numbers show the problems where there is no colour."""
    marks = [(each["start"], 1, -each["end"], "[", each) for _, each in numbered]
    marks += [(each["end"], 0, -each["start"], f"]({number})", each) for number, each in numbered]
    text, at, opened = Text(), 0, dict[int, int]()
    for position, is_opening, _, mark, problem in sorted(marks, key=lambda each: each[:3]):
        text.append(printable(sentence[at:position]))
        opened.setdefault(id(problem), len(text))
        text.append(mark)
        if not is_opening:
            text.stylize(_colour(problem), opened[id(problem)])
        at = position
    return text.append(printable(sentence[at:]))


def _note(number: int, problem: ProblemResult) -> Text:
    label = "Not found" if problem["kind"] == "not_found" else f"Wrong ({problem['kind']})"
    note = Text.assemble((f"({number}) {label}. ", _colour(problem)), printable(problem["in_words"]))
    if quote := problem["quote"]:
        place = ", ".join(filter(None, [quote["source"], quote["where"], quote["url"]]))
        note.append(printable(f"\n    {place}: “{' '.join(quote['text'].split())}”"), "dim")
    return note


def _colour(problem: ProblemResult) -> str:
    return "yellow" if problem["kind"] == "not_found" else "bold red"


def _tally(outcomes: Counter[str], has_documents: bool) -> str:
    names = {
        "wrong": "wrong",
        "not_found": "not found",
        "borne_out": "borne out",
        "nothing_raised": "with nothing raised",
        "not_checked": "not checked",
    }
    counts = [f"{outcomes[key]} {name}" for key, name in names.items() if outcomes[key] or key == "wrong"]
    tally = f"{outcomes.total()} sentence{'s' * (outcomes.total() != 1)}: {', '.join(counts)}."
    return tally + " Give its sources with --against to have it read beside them." * (not has_documents)
