"""A trusted document never states what it rejects, and a box of myths costs a report only that box."""

import pytest

from evidence_sources.files import FileSource
from teller.errors import InputError
from teller.evidence.sources import Context, Document
from teller.evidence.trusted_prose import FACT_CHECK, ROBOT_CHECK, trusted_part
from tests.conftest import NOW

CLAIM = "The mayor sold the town hall"
REPORT = [
    f"Clinic {number} treated {100 + number} patients in 2024, more than a year before."
    for number in range(20)
]
BOXES = [
    [f"Myth: {CLAIM}.", "Fact: She did not."],
    [f"Myth 2: {CLAIM}."],
    [f"MYTH #3 – {CLAIM}"],
    [f"Myth 4. {CLAIM}"],
    ["Myth one", f"{CLAIM}."],
    ["The rumour", f"{CLAIM}.", "The facts", "The town owns it."],
    [f"Misconception: {CLAIM}."],
    [f"Fiction: {CLAIM}.", "Fact: She did not."],
    [f"False: {CLAIM}."],
    [f"❌ {CLAIM}."],
    [f"Claim: {CLAIM}.", "It was shared widely.", "Verdict: False"],
    [f"{CLAIM}. FALSE."],
    [f"“{CLAIM}.” Not true. The town owns it."],
    [f"{CLAIM} – false"],
    [f"{CLAIM} (FALSE)"],
    [f"{CLAIM}: False."],
    [f"{CLAIM}.", "Wrong. The town owns it."],
    [CLAIM, "This is a myth. The town owns it."],
    [CLAIM, "FALSE – the town owns it."],
    [f"{CLAIM}.", "Answer: False. The town owns it."],
    [
        "Common myths about the council",
        f"1. {CLAIM}",
        "It is still ours.",
        "Bins are never emptied",
        "They are.",
    ],
    [f"Log, Said: {CLAIM}; Our finding: ❌ False.", "Log, Said: The pool is open again; Our finding: True."],
    [f"Log, Headline: {CLAIM}; True?: No."],
    [f"Log, Post: {CLAIM}; Fake: Yes."],
    [f"Log, Post: {CLAIM}; Checked: Not true."],
    [f"Log, No: 1; Post: {CLAIM}.", "Log, No: 1; Seen on: a local page; Outcome: Debunked."],
    [f"Log, Myth: {CLAIM}; Why: The town owns it."],
]


def part_of(paragraphs, title="Annual report"):
    return trusted_part(Document("key", "\n\n".join(paragraphs), title))


@pytest.fixture
def read(tmp_path):
    def read(name, content):
        (tmp_path / "good.txt").write_text("The ferry runs daily.")
        (tmp_path / name).write_text(content, "utf-8")
        (changes,) = FileSource(Context(None, NOW), str(tmp_path)).changes(None)
        documents = [each for each in changes.documents if "good.txt" not in each.key]
        return documents, changes.left_out.get(str(tmp_path / name))

    return read


@pytest.mark.parametrize("box", BOXES)
def test_a_document_of_rejected_claims_is_left_out(box):
    assert part_of(box) == (None, FACT_CHECK)


@pytest.mark.parametrize("box", BOXES)
def test_a_report_loses_only_its_box(box):
    kept, omission = part_of([*REPORT[:10], *box, "Finance", *REPORT[10:]])
    assert kept.text.split("\n\n") == [*REPORT[:10], "Finance", *REPORT[10:]]
    assert f"were left out: {len(box)}, from" in omission


@pytest.mark.parametrize(
    ("title", "paragraphs"),
    [
        ("10 myths about flu", REPORT),
        ("Measles: common misconceptions", REPORT),
        ("Top five vaccine myths you should ignore", REPORT),
        ("Notes", [f"Claim: {CLAIM}.", "Verdict: False", *REPORT]),
        ("Notes", [f"Rumour: {CLAIM}.", "Reality: She did not.", *REPORT]),
        ("Was the town hall sold?", [*REPORT, f"Claim: {CLAIM}.", "Verdict: False"]),
        ("Mayor sold town hall, say posts", [*REPORT, f"{CLAIM}. This is false."]),
        ("Notes", [*REPORT, "We rate this claim False."]),
    ],
)
def test_a_long_fact_check_is_left_out_whole(title, paragraphs):
    assert part_of(paragraphs, title) == (None, FACT_CHECK)


@pytest.mark.parametrize(
    "text",
    [
        "False alarms fell by a third. Wrong numbers were dialled less often.",
        "False, misleading and cruel adverts were banned in May.",
        "The study of myth and ritual was dropped from the course.",
        "Is there a fee for parking at the clinic?\n\nNope! It is free.",
        "The flag is off unless it is set (false).",
        "The report covers three harms.\n\nMisinformation\n\nIt rose in May.",
        "Sites, Name: Tolby market square; Archived: False.",
        "Crimes, Report: A man lost his savings; Kind: Scam.",
        "Claim: The roof leaked in May.\n\nStatus: Paid",
        "Greek myths\n\nThe library has forty books of them.",
        "Mayor denies rumours\n\nShe will stay until May.",
        "Residents must enable JavaScript to pay. The council collected £4 million online last year.",
    ],
)
def test_ordinary_prose_is_kept_whole(text):
    kept, omission = part_of([text])
    assert (kept.text, omission) == (text, None)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", f"---\ntype: fact-check\n---\n\n{CLAIM}."),
        ("a.md", f"---\nrating: false\n---\n\n{CLAIM}."),
        ("a.md", f"---\r\ntags:\r\n  - council\r\n  - Fact check\r\n---\r\n\r\n{CLAIM}."),
        ("a.md", f'+++\nverdict = "Misleading"\n+++\n\n{CLAIM}.'),
        ("a.md", f"# Log\n\n| Said | Our finding |\n|--|--|\n| {CLAIM}. | ❌ False |\n"),
        ("a.html", f'<meta property="article:section" content="Fact Check"><h1>Hall</h1><p>{CLAIM}.</p>'),
        ("a.html", f"<h1>7 myths about Tolby</h1><h2>1. {CLAIM}</h2><p>The town owns it.</p>"),
        ("a.txt", f"Myths about Tolby\n\n{CLAIM}.\n\nThe town owns it."),
    ],
)
def test_a_fact_check_is_known_in_each_format(read, name, content):
    assert read(name, content) == ([], FACT_CHECK)


def test_front_matter_with_a_claim_and_a_rating_is_a_review(read):
    (document,), _ = read("a.md", f'---\nclaim: "{CLAIM}."\nrating: Nope\n---\n\nA post says so.')
    assert (document.review.claim, document.review.rating) == (f"{CLAIM}.", "false")


def test_other_front_matter_changes_nothing(read):
    content = "---\ndraft: false\nrating: 4\nfactcheck: false\ntags: [council]\n---\n\nThe hall is open."
    (document,), warning = read("a.md", content)
    assert (document.text, warning) == ("The hall is open.", None)


@pytest.mark.parametrize(
    ("header", "value"),
    [("Headline,True?", "No"), ("Story,Is it true?", "N"), ("Item,Fake", "yes"), ("text,Factual", "no")],
)
def test_a_table_that_answers_yes_or_no_is_refused(read, header, value):
    documents, warning = read("a.csv", f"{header}\n{CLAIM}.,{value}\n")
    assert not documents
    assert f"`{header.partition(',')[2]}` column" in warning


def test_a_count_of_correct_answers_is_no_rating(read):
    documents, warning = read(
        "a.csv",
        "Question,Correct\nName the longest river,14\nName the highest hill,0\nName the oldest inn,9\n",
    )
    assert (len(documents), warning) == (3, None)


def test_a_saved_feed_loses_only_the_box(read):
    body = "".join(f"<p>{each}</p>" for each in [*REPORT, f"Myth: {CLAIM}."])
    item = f"<item><title>Clinics</title><description><![CDATA[{body}]]></description></item>"
    (document,), warning = read(
        "a.xml", f'<rss version="2.0"><channel><title>T</title>{item}</channel></rss>'
    )
    assert document.text.split("\n\n") == REPORT
    assert warning.startswith('"Clinics": Paragraphs that set out a claim')


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", "<h1>Just a moment...</h1><p>Enable JavaScript and cookies to continue.</p>"),
        ("a.html", "<h1>Pardon us</h1><p>Something about your browser made us think you were a bot.</p>"),
        (
            "a.txt",
            "tolby.example\n\nVerifying you are human. This may take a few seconds or more.\n\nRay ID: 8a1f",
        ),
    ],
)
def test_a_check_for_robots_is_no_document(read, name, content):
    assert read(name, content) == ([], ROBOT_CHECK)


def test_a_warning_names_its_file_once(read, tmp_path, caplog):
    _, cause = read("bad.json", '{"a":')
    assert cause.startswith("it is not valid JSON at line 1")
    assert caplog.text.count("bad.json") == 1
    with pytest.raises(InputError) as raised:
        list(FileSource(Context(None, NOW), str(tmp_path / "bad.json")).changes(None))
    assert str(raised.value).count("bad.json") == 1
