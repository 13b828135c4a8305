"""TELLER_OFFLINE=1 forbids every connection except to this machine."""

import os
from urllib.parse import urlsplit

from teller.web.addresses import is_loopback
from teller.web.errors import OfflineError


def is_offline() -> bool:
    return os.environ.get("TELLER_OFFLINE", "").strip().lower() not in ("", "0", "false", "no", "off")


def refuse_if_offline(url: str) -> None:
    """Raises `OfflineError` when Teller is offline and `url` is not on this machine."""
    if not is_offline():
        return
    try:
        host = urlsplit(url).hostname or ""
    except ValueError:
        host = ""
    if not is_loopback(host):
        raise OfflineError(f"TELLER_OFFLINE is set, so {host or 'that address'} was not contacted.")
