"""A result or a failure, as JSON that passes between processes."""

import logging
from collections.abc import Callable
from typing import Any

from teller.errors import DeviceError, InputError, ModelError, TellerError, WarehouseError, cause_of

log = logging.getLogger(__name__)

Reply = dict[str, Any]

_KINDS = {
    kind.__name__: kind
    for kind in (DeviceError, ModelError, InputError, WarehouseError, TellerError, OSError)
}


def reply_to(work: Callable[[], object], *, is_private: bool = False) -> Reply:
    """A cause may quote what was worked on, so of private work only the kind of failure is logged."""
    try:
        return {"result": work()}
    except Exception as error:
        kind = next((name for name, each in _KINDS.items() if isinstance(error, each)), None)
        if is_private:
            log.warning("Confidential work ended in %s. Its sender was told the cause.", type(error).__name__)
        else:
            log.warning("%s", cause_of(error), exc_info=kind is None)
        return {"error": kind, "cause": cause_of(error)}


def result_of(reply: Reply) -> Any:
    """Raises as the work did. An unforeseen error stays one, so that it is blamed on its item."""
    if "error" in reply:
        raise _KINDS.get(reply["error"], RuntimeError)(reply["cause"])
    return reply["result"]
