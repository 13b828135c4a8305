"""A table among the desk's files, with what the files beside it say of it."""

from functools import partial
from pathlib import Path

from evidence_sources.table_metadata import with_column_details, with_listed_names
from teller.documents.tables.reader import faults_of, table_contents
from teller.evidence.tables.contents import FileContents, long_table, named_after, read_contents
from teller.evidence.tables.heads import may_be_figures
from teller.evidence.tables.series import LARGE_FILE, read_large_file
from teller.statistics.tables.options import Setting


def read_table_file(file: Path, setting: Setting = Setting()) -> FileContents:  # noqa: B008
    """Raises `InputError` for a file that cannot be read, or whose rows may be claims that were rejected."""
    setting = with_listed_names(setting, file)
    describe = partial(with_column_details, table=file, setting=setting)
    with faults_of(file):
        is_large = file.suffix.lower() in (".csv", ".tsv") and file.stat().st_size > LARGE_FILE
        if is_large and (found := read_large_file(file, named_after(setting, file), may_be_figures)):
            return long_table(file, describe(found[0]), found[1])
        return read_contents(file, table_contents(file), setting, describe)
