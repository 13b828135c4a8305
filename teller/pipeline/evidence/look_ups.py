"""Searching outside services for claims that the desk's own sources say nothing about."""

import logging
from datetime import timedelta

from teller.errors import InputError, TellerError
from teller.evidence.sources import Changes, Searchable
from teller.pipeline.evidence.sources import open_origin, source_name
from teller.warehouse import evidence as stored
from teller.warehouse.connection import transaction
from teller.warehouse.evidence import Origin
from teller.workspace import CONFIG_FILE, Workspace

log = logging.getLogger(__name__)

_WITHOUT_EVIDENCE = """
select claim_id, claim from live.claims inner join live.verdicts using (claim_id)
where setting = 'triage' and claim_id not in (select claim_id from raw.look_ups where kind = $kind)
    and if($named is null, outlets > 0 and last_seen_at >= $since, list_contains($named, claim_id))
order by checkworthiness * (1 + ln(greatest(outlets, 1))) desc, claim_id limit $most
"""


def look_up_claims(workspace: Workspace, claim_ids: list[str] | None = None) -> int:
    """Looks up those claims, or else recent news, once each. Returns how many documents are new."""
    settings, added = workspace.config.evidence, 0
    since = workspace.now() - timedelta(days=workspace.config.scoring.recheck_days)
    for kind in settings.look_ups:
        wanted = {"kind": kind, "named": claim_ids, "since": since, "most": settings.look_ups_per_run}
        with transaction(workspace) as db:
            claims = db.rows(_WITHOUT_EVIDENCE.replace("$named", "$named::varchar[]"), wanted)
            # A source of this kind that the desk has added may name another server, such as a mirror.
            address = next(
                (o.options for o in stored.origins(db) if o.kind == kind and "url" in o.options), {}
            )
        options = {"url": address["url"]} if address else {}
        added += _look_up(workspace, Origin(f"{source_name(kind)} (looked up)", kind, options), claims)
    return added


def _look_up(workspace: Workspace, origin: Origin, claims: list[dict[str, str]]) -> int:
    source, _ = open_origin(workspace, origin)
    if not isinstance(source, Searchable):
        raise InputError(f"Mend {CONFIG_FILE}: evidence.look_ups names {origin.kind}, which has no search.")
    added = 0
    for claim in claims:
        try:
            documents = source.look_up(claim["claim"])
        except TellerError as error:
            log.warning("%s could not be searched: %s", origin.source, error)
            with transaction(workspace) as db:
                stored.record_origin(db, origin)
                stored.record_refresh(db, origin, error=str(error))
            break
        with transaction(workspace) as db:
            stored.record_origin(db, origin)
            added += stored.store_changes(db, origin, Changes(documents=documents))[0]
            row = {"claim_id": claim["claim_id"], "kind": origin.kind, "documents": len(documents)}
            db.append("look_ups", [row])
    return added
