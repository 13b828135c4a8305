"""The words for a dataflow's codes, from a structure message that sdmx1 reads."""

from dataclasses import dataclass
from datetime import datetime
from io import BytesIO
from typing import IO, Any

from teller.errors import InputError
from teller.statistics.replies.codes import time_in
from teller.statistics.replies.sdmx import Structure
from teller.web.errors import WebError


@dataclass(frozen=True)
class Dataflow:
    structure: Structure
    owner: str
    updated: datetime | None
    """When its figures last changed. Only Eurostat says."""


def dataflow_in(file: IO[bytes], flow_id: str) -> Dataflow:
    import sdmx

    try:
        message: Any = sdmx.read_sdmx(BytesIO(file.read()))
        flows = list(message.dataflow.values())
    except Exception as error:  # sdmx1 raises many kinds
        raise WebError(f"The service's description of {flow_id} is cut short, or is not SDMX.") from error
    flow = next((each for each in flows if each.id.upper() == flow_id.upper()), None)
    if flow is None or not len(flow.structure.dimensions):
        raise InputError("The service describes no such dataflow.")
    dimensions = list(flow.structure.dimensions)
    components = [*dimensions, *flow.structure.attributes]
    structure = Structure(
        _name(flow),
        {each.id.upper(): _name(each.concept_identity or each) for each in dimensions},
        {each.id.upper(): _codes(each) for each in components},
    )
    updated = next((each.title for each in flow.annotations if each.type == "UPDATE_DATA"), None)
    return Dataflow(structure, flow.maintainer.id, time_in(updated))


def _codes(component: Any) -> dict[str, str]:
    """A component's list of codes is its own, or else its concept's, as at the IMF."""
    choices = component.local_representation, getattr(component.concept_identity, "core_representation", None)
    codes: Any = next((each.enumerated for each in choices if each and each.enumerated is not None), [])
    return {each.id: _name(each) for each in codes}


def _name(named: Any) -> str:
    names = getattr(getattr(named, "name", None), "localizations", {})
    return str(names.get("en") or next(iter(names.values()), named.id)).strip()
