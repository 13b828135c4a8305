"""The object that `teller.open` gives."""

import datetime as times
import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, cast, overload

from teller.drafts.records import GivenFile
from teller.errors import InputError
from teller.library.arguments import Document, document_file, held_file, moment, names_a_place
from teller.library.checks import checked
from teller.library.results import AddedEvidence, CheckResult, DraftResults, Ruling, SentenceResult
from teller.workspace import Workspace

_When = times.datetime | times.date | str | None
_CLAIM_KEYS = ("claim", "date", "place", "speaker")


class Newsroom:
    """One workspace. It holds nothing open, reads the settings at each call, and may be shared by threads.

    Its methods raise `teller.InputError` when what they were given cannot be used, and otherwise
    `teller.TellerError` or `OSError`. Models run in the resident process if `teller up` or `teller serve`
    keeps one, and are otherwise loaded into this process at first use.
    """

    def __init__(
        self, home: str | os.PathLike[str] | None = None, as_of: times.datetime | str | None = None
    ) -> None:
        self._as_of = None if as_of is None else moment(as_of, "as_of")
        self._home = Workspace.open(Path(home) if home else None).home

    @property
    def home(self) -> Path:
        """The workspace's folder."""
        return self._home

    def __repr__(self) -> str:
        return f"teller.open({str(self._home)!r})"

    @overload
    def check(  # type: ignore[overload-overlap]
        self,
        claims: str | Mapping[str, Any],
        *,
        date: _When = None,
        place: str | None = None,
        speaker: str | None = None,
    ) -> CheckResult: ...

    @overload
    def check(
        self,
        claims: Iterable[str | Mapping[str, Any]],
        *,
        date: _When = None,
        place: str | None = None,
        speaker: str | None = None,
    ) -> list[CheckResult]: ...

    def check(
        self,
        claims: str | Mapping[str, Any] | Iterable[str | Mapping[str, Any]],
        *,
        date: _When = None,
        place: str | None = None,
        speaker: str | None = None,
    ) -> CheckResult | list[CheckResult]:
        """Checks claims against the trusted sources, and stores their verdicts for the whole desk to see.

        One claim gives one result, and several give a list in their order. `date`, `place` and `speaker` say
        when, where and by whom they were said. A claim that has its own is a dict of `claim` and those.
        One that could not be checked has its cause in `failure`, and the others are checked as usual.
        """
        is_one = isinstance(claims, str | Mapping | bytes) or not isinstance(claims, Iterable)
        shared = {"date": date, "place": place, "speaker": speaker}
        asked = [
            _claim(each, shared, number) for number, each in enumerate([claims] if is_one else claims, 1)
        ]
        found = checked(self._home, self._as_of, asked) if asked else []
        results = [cast(CheckResult, result) for result, _ in found]
        return results[0] if is_one else results

    def check_draft(
        self,
        draft: Document,
        against: Document | Iterable[Document] = (),
        *,
        on_result: Callable[[SentenceResult], object] | None = None,
    ) -> DraftResults:
        """Checks each sentence of a draft against the documents given, the trusted sources and past rulings.

        Each document is a `str` of text, a `Path`, or a `teller.GivenFile`. Nothing of them is stored.
        `on_result` is called with each sentence's result as it comes. What could not be read or checked is
        in the list's `notes`, and each note is also given as a `UserWarning`.
        """
        from teller.pipeline.drafts.checking import check_draft

        is_one = isinstance(against, str | bytes) or not isinstance(against, Iterable)
        given = cast(Iterable[Document], [against] if is_one else against)
        file = document_file(draft, "the draft")
        references = [document_file(each, f"document {number}") for number, each in enumerate(given, 1)]
        check = check_draft(self._workspace(), file, references)
        results = []
        for each in check.results:
            results.append(result := cast(SentenceResult, each))
            if on_result:
                on_result(result)
        for note in check.notes:
            warnings.warn(note, stacklevel=2)
        return DraftResults(results, check.notes)

    def rule(self, claim_id: str, ruling: Ruling, *, by: str, reason: str) -> None:
        """Records the decision of the editor `by`. It outranks the machine's status, and any earlier one."""
        from teller.library.rulings import rule_on

        if not all(isinstance(each, str) for each in (claim_id, by, reason)):
            raise InputError("`claim_id`, `by` and `reason` must each be a str.")
        rule_on(self._workspace(), claim_id, ruling, by, reason)

    def add_evidence(
        self,
        what: str | os.PathLike[str] | GivenFile = "",
        *,
        source: str | None = None,
        kind: str | None = None,
        options: Mapping[str, object] | None = None,
    ) -> AddedEvidence:
        """Trusts a source for the whole desk, as `teller evidence add` does. It is searchable at once.

        `what` is the path of a file or folder, the address of a site's feed or sitemap, or what `kind`
        reads. These are read again at every refresh. A `teller.GivenFile` is kept in the workspace.
        `source` is the name shown beside its quotes. A table's `options` include title, unit and place.
        """
        from teller.library.evidence import trust, trust_upload

        if not (isinstance(source, str | None) and isinstance(options, Mapping | None)):
            raise InputError("Give `source` as a str, and `options` as a dict.")
        written = {name: str(value) for name, value in (options or {}).items() if value is not None}
        if isinstance(what, GivenFile) and kind in (None, "files"):
            return trust_upload(self._workspace(), held_file(what), source, written)
        if not isinstance(what, str | os.PathLike) or not (os.fspath(what).strip() or kind):
            raise InputError("Give a path, an address or a teller.GivenFile to trust, or else a kind.")
        return trust(self._workspace(), os.fspath(what), source, kind, written).as_result()

    def sql(
        self, query: str, parameters: Sequence[object] | Mapping[str, object] = ()
    ) -> list[dict[str, Any]]:
        """Rows of the read-only snapshot, as `teller sql` gives them. The marts go by their bare names.

        `parameters` is a list for `?`, or a dict for `$name`. The query can read and write files with this
        process's rights, so never pass on one that came from someone else.
        """
        from teller.library.queries import run_query
        from teller.publish.formats import distinct_names

        if not isinstance(query, str):
            raise InputError("Give `query` as a str of SQL.")
        if isinstance(parameters, str | bytes) or not isinstance(parameters, Sequence | Mapping):
            raise InputError("Give `parameters` as a list for `?`, or a dict for `$name`.")
        columns, rows = run_query(self._workspace(), query, parameters)
        names = distinct_names(columns)
        return [dict(zip(names, row, strict=True)) for row in rows]

    def _workspace(self) -> Workspace:
        return Workspace.open(self._home, self._as_of)


def _claim(given: object, shared: Mapping[str, Any], number: int) -> dict[str, str | None]:
    own = given if isinstance(given, Mapping) else {"claim": given}
    if unknown := [key for key in own if key not in _CLAIM_KEYS]:
        raise InputError(f"Claim {number} has the key {unknown[0]!r}: use only {', '.join(_CLAIM_KEYS)}.")
    claim = {**shared, **{key: value for key, value in own.items() if value not in (None, "")}}
    claim.setdefault("claim", "")
    if not isinstance(claim["claim"], str) or names_a_place(claim["claim"]):
        raise InputError(
            f"Claim {number} must be the words to check, as a str. To check a file, use `check_draft`."
        )
    if not all(isinstance(claim[key], str | None) for key in ("place", "speaker")):
        raise InputError(f"Claim {number}: `place` and `speaker` must each be a str, or None.")
    return claim | {"date": moment(claim["date"], "date").isoformat() if claim["date"] else None}
