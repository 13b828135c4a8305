"""Checking claims against the series in the warehouse."""

from collections.abc import Sequence
from functools import cache, partial

from teller.evidence.retrieval import Query
from teller.statistics.catalogue import Catalogue
from teller.statistics.checking import Checked, Occasion, check
from teller.warehouse import figures as stored
from teller.warehouse.connection import Reader, transaction
from teller.workspace import Workspace

_catalogues: dict[str, Catalogue] = {}


def check_figures(workspace: Workspace, queries: Sequence[Query]) -> list[Checked]:
    """No model runs, so the warehouse stays open for all of them."""
    with transaction(workspace) as db:
        catalogue = _catalogue(db)
        return [_check(db, workspace, catalogue, each) if catalogue else Checked() for each in queries]


def _catalogue(db: Reader) -> Catalogue | None:
    version = stored.figures_version(db)
    if version and version not in _catalogues:
        _catalogues.clear()
        _catalogues[version] = Catalogue(stored.indicators(db))
    return _catalogues[version] if version else None


def _check(db: Reader, workspace: Workspace, catalogue: Catalogue, query: Query) -> Checked:
    load = cache(partial(stored.histories, db, query.as_of))
    context = query.context
    opening = " ".join(filter(None, [context.headline, context.lead])) or None
    occasion = Occasion(query.as_of or workspace.now(), context.date, context.place, opening)
    return check(query.text, occasion, catalogue, load)
