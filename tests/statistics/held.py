from teller.evidence.sources import Changes, table_of
from teller.statistics.series import Series
from teller.text.intervals import year
from teller.warehouse.connection import transaction
from teller.warehouse.evidence import Origin, record_origin, store_changes


def yearly(title, first, values, place="United Kingdom", unit="%", **rest):
    return Series(title, [year(first + n) for n in range(len(values))], values, place, unit, **rest)


def hold(workspace, *series, key="table", published_at=None, source="ONS"):
    origin = Origin(source, "files", {"path": "/figures"})
    with transaction(workspace) as db:
        record_origin(db, origin)
        store_changes(db, origin, Changes(documents=[table_of(key, series, published_at)]))
