import pytest
from hypothesis import given
from hypothesis import strategies as st

from teller.documents.rows import rows_as_sentences
from teller.documents.tables.layout import read_layout
from teller.evidence.passages import passage_spans


def grid(text):
    return [line.split("|") for line in text.strip("\n").split("\n")]


def test_a_row_has_its_caption_and_headers():
    assert rows_as_sentences(grid("Ward|2023|2024\nIvel|254|178"), "Burglaries by ward") == [
        "Burglaries by ward, Ward: Ivel; 2023: 254; 2024: 178."
    ]


@pytest.mark.parametrize(
    "header",
    [
        "District|Injured|Injured|Killed|Killed\nDistrict|2023|2024|2023|2024",
        "District|Injured||Killed|\n|2023|2024|2023|2024",
    ],
)
def test_a_merged_header_may_be_repeated_or_blank(header):
    assert rows_as_sentences(grid(f"{header}\nAshby|112|96|4|2")) == [
        "District: Ashby; Injured, 2023: 112; Injured, 2024: 96; Killed, 2023: 4; Killed, 2024: 2."
    ]


READ_AS = {
    "Population|48,500\nMayor|Ann Lee": ["Population: 48,500.", "Mayor: Ann Lee."],
    "Name|Role\nAnn Lee|Mayor\nBo Tan|Clerk": ["Name: Ann Lee; Role: Mayor.", "Name: Bo Tan; Role: Clerk."],
    "School|1|2|3\nElm|30|28|31": ["School: Elm; 1: 30; 2: 28; 3: 31."],
    "Year|Cases\n2023|1950\n2024|40": ["Year: 2023; Cases: 1950.", "Year: 2024; Cases: 40."],
    # A blank label repeats the one above only where another label follows it.
    "Age|Sex|Mean\nTeens|Male|24\n|Female|20\n||22": [
        "Age: Teens; Sex: Male; Mean: 24.",
        "Age: Teens; Sex: Female; Mean: 20.",
        "Mean: 22.",
    ],
    "Group|Rate\nNorth|\nMen|4\nSouth|\nMen|6": [
        "North, Group: Men; Rate: 4.",
        "South, Group: Men; Rate: 6.",
    ],
    "Group|Rate\nAll|5\n  Men|4\nOthers|6": [
        "Group: All; Rate: 5.",
        "All, Group: Men; Rate: 4.",
        "Group: Others; Rate: 6.",
    ],
    "Ward|Homes\nIvel|4\n  Total|4": ["Ward: Ivel; Homes: 4.", "Ward: Total; Homes: 4."],
    "Place|Counts|\nWard|Homes|Shops\nIvel|4|2": ["Place, Ward: Ivel; Counts, Homes: 4; Counts, Shops: 2."],
    "Rate|Homes|Shops|Ward\n4.5|40|2|Ivel": ["Ward: Ivel; Rate: 4.5; Homes: 40; Shops: 2."],
    # A row with no values is no heading for the next.
    "Port|Ships\nAsh|4\nElm|\nOak|6": ["Port: Ash; Ships: 4.", "Port: Oak; Ships: 6.", "Elm"],
    "Drink|Men|Women\n|percent|\nTea|40|45\n|grams|\nTea|300|320": [
        "Drink: Tea; Men: 40%; Women: 45%.",
        "Drink: Tea; Men, grams: 300; Women, grams: 320.",
    ],
    "Ward|2024 [note 1]\nIvel [note 2]|86²\nWard|2024 [note 1]\n[note 1] Provisional.": [
        "Ward: Ivel; 2024 (Provisional): 86.",
        "[note 1] Provisional.",
    ],
    "|\n|": [],
}


@pytest.mark.parametrize("table", READ_AS)
def test_layouts(table):
    assert rows_as_sentences(grid(table)) == READ_AS[table]


def test_no_passage_of_a_wide_or_wordy_row_lacks_its_label():
    years = [str(year) for year in range(1950, 2025)]
    remark = "The count was made again in the spring by the county's own staff. " * 8
    rows = [
        ["Ward", *years, "Remark"],
        *([ward, *map(str, range(100, 175)), remark] for ward in ("Ivel", "Kesh")),
    ]
    texts = rows_as_sentences(rows, "Burglaries")
    whole = "\n\n".join(texts)
    assert [whole[start:end] for start, end in passage_spans(whole)] == texts
    assert all(text.startswith(("Burglaries, Ward: Ivel; ", "Burglaries, Ward: Kesh; ")) for text in texts)
    assert whole.count("2024: 174") == 2


@given(st.integers(1, 40), st.integers(1, 5), st.randoms(use_true_random=False))
def test_every_value_stands_once_beside_its_own_label_and_header(width, height, random):
    values = iter(random.sample(range(10_000, 99_999), width * height))
    header = ["Ward", *(f"Measure {chr(0x3B1 + at % 20)}{'x' * (at // 20)}" for at in range(width))]
    rows = [[f"Place {'n' * at}o", *(str(next(values)) for _ in range(width))] for at in range(height)]
    texts = rows_as_sentences([header, *rows])
    for label, *cells in rows:
        for name, cell in zip(header[1:], cells, strict=True):
            (text,) = (text for text in texts if cell in text)
            assert text.startswith(f"Ward: {label};")
            assert f"{name}: {cell}" in text


@given(
    st.lists(
        st.lists(st.sampled_from(["", " ", "a", " b.", "7", "2024", "%", "Title", "[1]", ":"]), max_size=5)
    )
)
def test_any_grid_is_read(rows):
    assert all(isinstance(text, str) and text for text in rows_as_sentences(rows))


@pytest.mark.parametrize("indent", ["", "  "])
def test_a_heading_right_over_another_covers_the_sections_below_it(indent):
    grid = [["", "Mean", "Median"]]
    for age in ("Under 9", "9 to 18"):
        grid += [[age], [f"{indent}Food"], ["Girls", "53", "50"], [f"{indent}Drink"], ["Girls", "41", "39"]]
    assert [row.sections for row in read_layout(grid).rows] == [
        (age, kind) for age in ("Under 9", "9 to 18") for kind in ("Food", "Drink")
    ]
