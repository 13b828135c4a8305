"""Keeping stored claims recognisable after a release changes how a wording's key is made."""

import logging
from dataclasses import replace

from teller.claims.grouping import Wording, wording_of
from teller.text.facts import facts_of, same_facts
from teller.warehouse.claims import add_wordings, wordings_to_rekey
from teller.warehouse.connection import transaction
from teller.workspace import Workspace

log = logging.getLogger(__name__)

_AT_ONCE = 20_000


def rekey_wordings(workspace: Workspace) -> None:
    """Claims keep their ids. Each batch is stored, so a stopped run resumes."""
    while True:
        with transaction(workspace) as db:
            stale = wordings_to_rekey(db, _AT_ONCE)
        if not stale:
            return
        log.info("Making new keys for %d stored wordings", len(stale))
        rekeyed = [_rekeyed(*each) for each in stale]
        with transaction(workspace) as db:
            add_wordings(db, rekeyed)


def _rekeyed(wording: str, claim_id: str, claim: str) -> Wording:
    """A wording wrongly taken for a paraphrase gets no key, so it is placed afresh when next seen."""
    if same_facts(facts_of(wording), facts_of(claim)):
        return replace(wording_of(wording), claim_id=claim_id, wording=wording)
    return Wording(claim_id, wording, "", [])
