import csv
import io
import json
import os
import zipfile
from datetime import datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from teller.documents.tables.reader import read_table
from teller.errors import InputError

HEADER = ["claim", "label", "labelled_at"]
ROWS = [
    ["The café cost £4,000; twice the budget.", "true", "2024-01-02"],
    ['"We cut crime," Zürich’s mayor said.', "false", "2024-03-25"],
]
EXPECTED = [(claim, label, datetime.fromisoformat(f"{day}T00:00Z")) for claim, label, day in ROWS]
OBJECTS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def as_xlsx(*sheets):
    book, data = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")

    def save(content, name="file.csv"):
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return folder / name

    return save


def labels(path):
    rows = read_table(path, required=HEADER[:2], optional=HEADER[2:], dates=HEADER[2:])
    return [(row.text("claim"), row.text("label"), row.time("labelled_at")) for row in rows]


def claims(path):
    return [row.text("claim") for row in read_table(path, required=["claim"])]


CLEAN = as_csv([HEADER, *ROWS])
SAVED_AS = {
    "clean.csv": CLEAN,
    **{
        f"{code}.csv": CLEAN.encode(code)
        for code in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252", "mac_roman")
    },
    "mixed-encodings.csv": CLEAN.encode().replace("é".encode(), b"\xe9"),
    "semicolons.csv": "sep=;\n" + as_csv([HEADER, *ROWS], delimiter=";"),
    "excel-unicode.txt": as_csv([HEADER, *ROWS], delimiter="\t").encode("utf-16"),
    "unquoted.tsv": "\n".join(map("\t".join, [HEADER, *ROWS])),
    "old-mac.csv": CLEAN.replace("\r\n", "\r"),
    "titled.csv": as_csv(
        [["Claims"], [], [" Claim ", "LABEL", "Labelled At"], ROWS[0], ["", "", ""], ROWS[1]]
    ),
    "joined.csv": as_csv([HEADER, ROWS[0], HEADER, ROWS[1]]),
    "indexed.csv": as_csv([["", *HEADER, ""], [0, *ROWS[0], ""], [1, *ROWS[1]]]),
    "other-names.csv": as_csv([["Statement", "Verdict", "Date"], *ROWS]),
    "backslashes.csv": as_csv([HEADER, *ROWS], doublequote=False, escapechar="\\", quoting=csv.QUOTE_ALL),
    "fenced.csv": f"```csv\n{CLEAN}```\n",
    "list.json": json.dumps(OBJECTS, indent=1),
    "lines.json": "\r".join(map(json.dumps, OBJECTS)),
    "lines.txt": "\n\n".join(map(json.dumps, OBJECTS)),
    "one-line.jsonl": "".join(map(json.dumps, OBJECTS)),
    "wrapped.json": json.dumps({"count": 2, "claims": OBJECTS}),
    "keyed.json": json.dumps(dict(enumerate(OBJECTS))),
    "columns.json": json.dumps({name: {at: row[name] for at, row in enumerate(OBJECTS)} for name in HEADER}),
    "split.json": json.dumps({"columns": HEADER, "data": ROWS}),
    "book.xlsx": as_xlsx(
        [["Notes"]],
        [
            ["July"],
            [],
            HEADER,
            *([claim, label == "true", time.replace(tzinfo=None)] for claim, label, time in EXPECTED),
        ],
    ),
    "misnamed.csv": as_xlsx([HEADER, *ROWS]),
}


@pytest.mark.parametrize("name", SAVED_AS)
def test_a_file_as_people_save_it_reads_like_the_clean_one(saved, name):
    assert labels(saved(SAVED_AS[name], name)) == EXPECTED


@pytest.mark.parametrize("header", ["", "Claim\n"])
@pytest.mark.parametrize("name", ["list.txt", "list.csv"])
def test_a_list_is_a_value_a_line(saved, header, name):
    lines = [
        '"Crime fell," she said, twice.',
        "[Video] Rents rose, by 5%.",
        '"Never closed, alas',
        "#1 in Leeds, ever",
    ]
    assert claims(saved(header + "\n\n".join(lines), name)) == lines


def test_only_a_table_has_its_cells_unquoted(saved):
    assert claims(saved('claim\n"Rents rose, a lot."', "a.csv")) == ["Rents rose, a lot."]
    assert claims(saved('claim\n"Rents rose, a lot."', "a.txt")) == ['"Rents rose, a lot."']


@pytest.mark.parametrize(
    "lines",
    [
        ["Claim, counterclaim and denial followed the vote.", "Rents rose."],
        ["Rents rose.", "Statement", "Pay fell."],
    ],
)
def test_a_line_that_only_resembles_a_header_loses_no_claim(saved, lines):
    assert claims(saved("\n".join(lines), "a.txt")) == lines


def test_other_lists_of_claims(saved):
    assert claims(saved('["One, two", "Three"]', "a.json")) == ["One, two", "Three"]
    assert claims(saved('{"claims": ["One", "Two"]}', "a.json")) == ["One", "Two"]
    assert claims(saved('{"claim": "One", "tags": ["a", "b"]}', "a.json")) == ["One"]
    assert claims(saved(as_xlsx([["One"], ["Two"]]), "a.xlsx")) == ["One", "Two"]
    assert claims(saved("")) == []


def test_rows_are_numbered_as_the_user_sees_them(saved):
    rows = read_table(
        saved('Title\nid,claim\n1,"two\nlines"\n\n2,next'), required=["claim"], optional=["url"]
    )
    assert [(row.number, row.text("claim"), row.text("url")) for row in rows] == [
        (3, "two\nlines", None),
        (6, "next", None),
    ]


def bomb():
    data = io.BytesIO()
    with (
        zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("a", "w") as member,
    ):
        for _ in range(257):
            member.write(bytes(2**20))
    return data.getvalue()


HEAD = "claim,label,labelled_at\n"
REFUSED = {
    "row 2: .* may be 02 January 2024 or 01 February 2024": HEAD + "a,true,01/02/2024",
    "row 3: .* the other way": HEAD + "a,true,25/03/2024\nb,true,03/25/2024",
    "row 2: .*'31/02/2024', which cannot be read": HEAD + "a,true,31/02/2024",
    "row 2: .*'3 March', which cannot be read": HEAD + "a,true,3 March",
    "row 2: .*IST', which cannot be read": HEAD + "a,true,3 March 2024 09:00 IST",
    "row 3: `label` is empty": HEAD + "a,true,\nb,,",
    "row 2: it has 3 cells, but the header has 2": "claim,label\nRents rose, a lot,true",
    "row 2: a double quote .* never closed": HEAD + '"Rents rose,true,\nb,true,',
    "row 2: two columns are named `label`": "claim,label,label\na,true,false",
    r"no `label` column \(found: claim, notes\)": "claim;notes\na;b",
    "not valid JSON at line 2": '[{"claim": "a",\n"label": }]',
    "row 1: `claim` holds a list or an object": '[{"claim": {"a": 1}, "label": true}]',
    "old or password-protected": b"\xd0\xcf\x11\xe0",
    "workbook is damaged": SAVED_AS["book.xlsx"][:900],
    "not text": bytes(range(256)),
    "web page": "<!DOCTYPE html><html>",
    "limit of 50 levels": "[" * 100_000,
    "deeper than the limit": "[" * 60 + "]" * 60,
    "limit of 1,000 columns": HEAD + "," * 2000,
    "limit of 1,000,000 rows": HEAD + "a,true,\n" * 1_000_100,
    "limit of 2,000,000 characters": HEAD + "a" * 2_000_001 + ",true,",
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_refusal_names_the_file_the_cause_and_the_row(saved, message):
    with pytest.raises(InputError, match=rf"file\.csv.*{message}") as refusal:
        labels(saved(REFUSED[message]))
    assert "\n" not in str(refusal.value)


def test_huge_endless_and_inflating_files_are_refused(saved):
    huge = saved("", "huge.csv")
    os.truncate(huge, 300 * 2**20)
    for path in (huge, Path("/dev/zero"), saved(bomb(), "bomb.xlsx")):
        with pytest.raises(InputError, match="limit of 256 MB"):
            claims(path)


@pytest.mark.parametrize(
    "content", ["id,sentence\n1,Rents rose.\n2,Pay fell.", "Rents rose.,true\nPay fell.,false"]
)
def test_a_table_without_the_column_is_not_taken_for_a_list(saved, content):
    with pytest.raises(InputError, match="no `claim` column"):
        claims(saved(content))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"Cannot read .*absent\.csv"):
        claims(tmp_path / "absent.csv")


_CELLS = st.text('ab é,;"\t\n|', min_size=1).map(str.strip).filter(bool)


@given(
    st.lists(st.tuples(_CELLS, _CELLS), min_size=1),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-16"]),
)
def test_whatever_a_csv_writer_saves_is_read_back(saved, rows, delimiter, encoding):
    path = saved(as_csv([HEADER[:2], *rows], delimiter=delimiter).encode(encoding))
    assert [row[:2] for row in labels(path)] == rows


@given(
    st.binary() | st.text('claim,"[]{}:\n 1').map(str.encode), st.sampled_from(["a.csv", "a.json", "a.txt"])
)
def test_any_bytes_give_storable_rows_or_a_refusal(saved, data, name):
    try:
        found = claims(saved(data, name))
    except InputError:
        return
    assert all(claim.encode() for claim in found)
