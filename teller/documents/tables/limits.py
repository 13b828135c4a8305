"""How much a user's file may hold, and how its faults are raised before the file is named."""

MAX_MEGABYTES = 256
MAX_ROWS = 1_000_000
MAX_COLUMNS = 1_000
MAX_CELLS = 10_000_000
MAX_CELL_CHARACTERS = 2_000_000
MAX_DEPTH = 50
MAX_SHEETS = 1_000
# For the XML of a workbook's styles and names, of what surrounds a sheet's rows, or of one row.
MAX_MARKUP_ELEMENTS = 500_000
# For a table with no `text` column, each of whose rows becomes a passage that must be embedded.
MAX_PASSAGES = 25_000
MAX_PASSAGE_CELLS = 500_000
# For a sheet that is read as series, and is held in memory while its headers and sections are worked out.
MAX_SERIES_CELLS = 2_000_000


class TableError(Exception):
    """The cause and its cure, with the row if there is one. `read_table` adds the file's name."""

    def __init__(self, cause: str, row: int | None = None) -> None:
        super().__init__(cause)
        self.row = row


def check_size(size: int) -> None:
    if size > MAX_MEGABYTES * 2**20:
        raise TableError(f"it holds more than the limit of {MAX_MEGABYTES} MB: split it")


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise TableError(f"it has more than the limit of {MAX_ROWS:,} rows: split it")


def check_columns(count: int, row: int) -> None:
    if count > MAX_COLUMNS:
        raise TableError(f"it has more than the limit of {MAX_COLUMNS:,} columns: remove some", row)


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise TableError(
            f"it has more than the limit of {MAX_CELLS:,} cells: split it, or remove some columns"
        )


def check_characters(count: int, cell: str, row: int) -> None:
    if count > MAX_CELL_CHARACTERS:
        raise TableError(f"{cell} is over the limit of {MAX_CELL_CHARACTERS:,} characters: split it", row)


def check_markup(elements: int) -> None:
    if elements > MAX_MARKUP_ELEMENTS:
        raise TableError(
            f"its styles, names or links pass the limit of {MAX_MARKUP_ELEMENTS:,} elements of XML: "
            "paste its values into a new workbook, or save it as CSV"
        )


def check_series_cells(count: int) -> None:
    if count > MAX_SERIES_CELLS:
        raise TableError(
            f"it has more than the limit of {MAX_SERIES_CELLS:,} cells for a table of figures: "
            "save it as CSV with one header row, or split it"
        )


def check_passages(passages: int, cells: int = 0) -> None:
    if passages > MAX_PASSAGES or cells > MAX_PASSAGE_CELLS:
        raise TableError(
            f"with no `text` column each row becomes a passage, and it passes the limit of {MAX_PASSAGES:,} "
            f"passages or {MAX_PASSAGE_CELLS:,} cells: keep only the rows and columns that you need"
        )
