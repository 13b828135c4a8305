"""A vector for each claim and headline, by which the desk searches. Losing the files loses only time.

There is a file for each day on which vectors were added, in a folder for each embedding model.
"""

import shutil
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa

from teller.embedding import Vectors
from teller.files import replacing
from teller.hashing import content_hash
from teller.workspace import Workspace

_SCALE = 127


def indexed_ids(workspace: Workspace) -> pa.Table:
    """One column, `item_id`. A damaged file is removed, so that its items are indexed again."""
    ids = []
    for file in _files(workspace):
        if (table := _read(file)) is None:
            file.unlink()
        else:
            ids += table["item_id"].chunks
    return pa.table({"item_id": pa.chunked_array(ids, pa.string())})


def add_meanings(workspace: Workspace, ids: Sequence[str], vectors: Vectors) -> None:
    """Also removes the vectors of any other model."""
    flat = pa.array(np.rint(vectors * _SCALE).astype(np.int8).ravel())
    table = pa.table(
        {"item_id": list(ids), "vector": pa.FixedSizeListArray.from_arrays(flat, vectors.shape[1])}
    )
    file = _folder(workspace) / f"{workspace.today()}.arrow"
    if earlier := _read(file):
        table = pa.concat_tables([earlier, table]).combine_chunks()
    with replacing(file) as draft, pa.ipc.new_file(str(draft), table.schema) as written:
        written.write_table(table)
    for other in set(file.parent.parent.iterdir()) - {file.parent}:
        shutil.rmtree(other, ignore_errors=True)


def has_meanings(workspace: Workspace) -> bool:
    return bool(_files(workspace))


def nearest(workspace: Workspace, vector: Vectors, least: float, most: int) -> dict[str, float]:
    """The items whose cosine with `vector` is at least `least`, the closest first."""
    found: list[tuple[float, str]] = []
    for table in filter(None, map(_read, _files(workspace))):
        for batch in table.to_batches(max_chunksize=50_000):
            rows = batch["vector"].flatten().to_numpy().reshape(len(batch), -1)
            cosines = rows.astype(np.float32) @ vector / _SCALE
            close = np.flatnonzero(cosines >= least)
            found += zip(cosines[close].tolist(), batch["item_id"].take(close).to_pylist(), strict=True)
    return {item_id: cosine for cosine, item_id in sorted(found, reverse=True)[:most]}


def _read(file: Path) -> pa.Table | None:
    try:
        with pa.memory_map(str(file)) as mapped:
            return pa.ipc.open_file(mapped).read_all()
    except (OSError, pa.ArrowInvalid):
        return None


def _files(workspace: Workspace) -> list[Path]:
    return sorted(_folder(workspace).glob("*.arrow"))


def _folder(workspace: Workspace) -> Path:
    return workspace.state / "meanings" / content_hash("meanings/1", workspace.config.compute.embedding_model)
