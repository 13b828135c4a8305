"""Running one of the checks that need no model on a draft and documents given as text."""

from collections.abc import Callable, Sequence

from teller.drafts.records import DraftText, Paragraph, Problem, Problems, Quote, Reference

Check = Callable[[DraftText, Sequence[Reference]], Problems]


def draft_of(text: str) -> DraftText:
    return DraftText([Paragraph(each) for each in text.split("\n\n")])


def reference_of(text: str) -> Reference:
    paragraphs = enumerate(text.split("\n\n"), 1)
    return Reference("Report", [Quote(each, "Report", f"paragraph {at}") for at, each in paragraphs])


def problems(check: Check, draft: str, *documents: str) -> list[Problem]:
    found = check(draft_of(draft), [reference_of(each) for each in documents])
    return [problem for each in found.values() for problem in each]


def marked(check: Check, draft: str, *documents: str) -> list[tuple[str, str, str | None]]:
    return [(each.kind, each.claimed, each.stated) for each in problems(check, draft, *documents)]
