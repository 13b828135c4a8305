"""Content hashes, for identities and cache keys."""

import hashlib
import json


def content_hash(kind: str, *parts: object) -> str:
    """Twenty hex digits that stand for JSON-like `parts`.

    `kind` names what is hashed and the recipe's version, as in "passage/1". Hashes are stored, so a
    changed recipe needs a new version.
    """
    encoded = json.dumps([kind, *parts], sort_keys=True, separators=(",", ":"), default=str)
    return hashlib.sha256(encoded.encode()).hexdigest()[:20]
