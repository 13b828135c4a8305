"""HTML, Markdown and plain text. HTML is read as a feed's body, as a fetched page and as a saved file."""

import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teller.documents.markdown import read_markdown
from teller.documents.plain import plain_body, plain_line
from teller.documents.text_files import read_text
from teller.errors import InputError
from teller.evidence.passages import passage_spans
from teller.ingest.formats import read_feed_file
from teller.ingest.pages import read_page, read_saved_page
from tests.conftest import NOW

URL = "https://a.example/report"
FILLER = [
    "The parks department looks after every allotment site in the borough, and reports on them once a year.",
    "Plots are offered in the order in which people applied, and tenants sign a new agreement each spring.",
    "The committee thanked the staff for their work, and agreed to visit two of the sites in the autumn.",
]


def page(body, head=""):
    before, after = f"<p>{FILLER[0]}</p><p>{FILLER[1]}</p>", f"<p>{FILLER[2]}</p>"
    return f"<html><head>{head}</head><body><article><h1>Report</h1>{before}{body}{after}</article>".encode()


@pytest.fixture(params=["feed", "fetched", "saved", "markdown"])
def html(request):
    def read(body):
        if request.param in ("feed", "markdown"):
            return plain_body(body) if request.param == "feed" else read_markdown(body).text
        text = (read_page if request.param == "fetched" else read_saved_page)(page(body), URL, NOW).text
        return "\n\n".join(each for each in text.split("\n\n") if each not in FILLER)

    return read


LIST = "The list held 412 households."
HTML = [
    ('<p>The list held 412 <a href="#fn1">1</a> households.</p>', LIST),
    ('<style>.c3{vertical-align:super}</style><p>The list held 412<i class="c3">2</i> households.</p>', LIST),
    (f'<style>.old p{{text-decoration:line-through}}</style><div class="old"><p>Shut.</div><p>{LIST}', LIST),
    (f'<style>.no-js p{{display:none}}</style><div class="no-js"><p>{LIST}</p></div>', LIST),
    (f'<p>{LIST}<span style="font-size: 0">It is shut.</span></p>', LIST),
    (
        "<p>It did not find that:</p><blockquote>Ann Lee lied.</blockquote>",
        "It did not find that: Ann Lee lied.",
    ),
    ("<p>The list held 412<sup>1</sup> households.</p>", LIST),
    ("<p>The list held 412<sup>3, 4</sup> households.<sup>[b]</sup></p>", LIST),
    ('<p>The list held 412<a href="#fn2">2</a> households.</p>', LIST),
    ('<p>The list held <b>412</b><a href="#n"><sup>2</sup></a> households.</p>', LIST),
    ('<p>The list held 412<span style="vertical-align: super">7</span> households.</p>', LIST),
    (
        '<p>The list held 412<span class="sidenote">At the end of May.</span> households.</p>',
        f"{LIST}\n\nAt the end of May.",
    ),
    ('<p>It held 10<sup><a href="#n2">2</a></sup> households.</p>', "It held 10 households."),
    ('<p>See section <a href="#s2">2</a> of the report.</p>', "See section 2 of the report."),
    (
        "<p>By the 1<sup>st</sup>, 5 km<sup>2</sup> gave 10<sup>6</sup> kg of CO<sub>2</sub>.</p>",
        "By the 1st, 5 km² gave 10⁶ kg of CO2.",
    ),
    ("<p>The list held <del>40</del><ins>412</ins> house<b>holds</b>.</p>", LIST),
    ("<p>The list held 412 households.<span hidden> It is shut.</span><!-- It is full. --></p>", LIST),
    (
        f'<p>{LIST}</p><div style="DISPLAY: none"><p>The allotments were sold to a builder.</p></div>',
        LIST,
    ),
    (f'<p>{LIST} <i style="text-decoration-line: underline line-through">It is shut.</i></p>', LIST),
    (
        "<style>p .x{color:red} .a,span.old{text-decoration:line-through}</style>"
        '<p>The list held <span class="b old">9</span>412 households.</p>',
        LIST,
    ),
    (
        f"<style>.wide{{display:none}}@media(min-width:9em){{.wide{{display:block}}}}</style>"
        f'<p class="wide">{LIST}</p>',
        LIST,
    ),
    (f'<style>@media print{{.text{{display:none}}}}</style><p class="text">{LIST}</p>', LIST),
    (
        "<p>They found no sign that<br>Ossery quarry had leaked.</p>",
        "They found no sign that Ossery quarry had leaked.",
    ),
    (
        '<p>They found no sign that</p><figure><img src="a.png"></figure><p>the quarry had leaked.</p>',
        "They found no sign that the quarry had leaked.",
    ),
    (
        "<p>The ofﬁce cost £4 mil&shy;lion, or 5 mil- lion in a 20-\nyear plan.</p>",
        "The office cost £4 million, or 5 million in a 20-year plan.",
    ),
    (
        "<p>These stories are false:</p><ul><li>The pool has closed.</li><li>The mayor has quit.</li></ul>",
        "These stories are false: The pool has closed.\n\nThese stories are false: The mayor has quit.",
    ),
    (
        "<table><caption>Homes built</caption><tr><th rowspan=2>Ward<th colspan=2>Flats<tr><th>2023<th>2024"
        "<tr><td>Ivel<td><s>9</s><td>86<sup>2</sup></table>",
        "Homes built, Ward: Ivel; Flats, 2024: 86.",
    ),
]


@pytest.mark.parametrize(("body", "text"), HTML)
def test_html_reads_the_same_wherever_it_comes_from(html, body, text):
    assert html(body) == text


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("It held 412¹ households.²,³", "It held 412 households."),
        ("It held 412[1] households [2, 3].", "It held 412 households."),
        ("It cost £4.2m² in the 1990s³ alone.", "It cost £4.2m in the 1990s alone."),
        ("It held 10² households.\n\n² At the end of May.", "It held 10 households.\n\nAt the end of May."),
        (
            "The inspectors did not conclude\nOssery had leaked.",
            "The inspectors did not conclude Ossery had leaked.",
        ),
        ("> They found no sign that\n> Ossery had leaked.", "They found no sign that Ossery had leaked."),
        ("It covers all public\n\nschools.¹ It is new.", "It covers all public schools. It is new."),
        ("The toll was 86† in May.", "The toll was 86 in May."),
        ("It covers 900 m², and holds 4 × 10⁶ m³ of CO₂ at 3 m s⁻¹.", None),
        ("They dated the ¹⁴C, and measured Ca²⁺ and R².", None),
        ("“It killed [14] people,” he said.", None),
        ("Both pre- and post-war homes are well-known.", None),
        (
            "It cost £4 mil-\nlion, in a well-\nknown 20-\nyear plan.",
            "It cost £4 million, in a well-known 20-year plan.",
        ),
        ("The neigh-\nbourhood is anti-\nEuropean.", "The neighbourhood is anti-European."),
        ("It costs ~~£90~~ £140.<!-- It is free. -->", "It costs £140."),
        (
            "They found no sign that\n\nOssery quarry had leaked.",
            "They found no sign that Ossery quarry had leaked.",
        ),
        (
            "Spending by the county rose to\n3.5 million in May.",
            "Spending by the county rose to 3.5 million in May.",
        ),
        (
            "It did not find that:\n\n- the quarry leaked\n- the well is dry",
            "It did not find that: the quarry leaked\n\nIt did not find that: the well is dry",
        ),
        (
            "Table 2: Homes\n\n| Ward | 2024 |\n|---|---|\n| Ivel | 86 |",
            "Table 2: Homes\n\nTable 2: Homes, Ward: Ivel; 2024: 86.",
        ),
    ],
)
@pytest.mark.parametrize("reader", [read_text, read_markdown])
def test_text_and_markdown(reader, written, read):
    assert reader(written).text == (read or written)


def test_markdown_gives_its_title_and_keeps_notes_out_of_sentences():
    prose = read_markdown(
        '---\ntitle: "Plots"\n---\nIt held **412**[^a] [homes](http://a.example)^[In May.].\n\n[^a]: Roughly.'
    )
    assert (prose.title, prose.text) == ("Plots", "It held 412 homes.\n\nRoughly.\n\nIn May.")


@pytest.mark.parametrize(
    "between", ["\n\nMinutes    Page 1 of 2\n\n", "\n\n- 1 -\n\n", "\n\n  1\n\fAudit committee\n\n"]
)
def test_printed_text_loses_its_page_furniture(between):
    start = "Audit committee\n\n" if "\f" in between else ""
    halves = (
        "After a month of tests on the wells the inspectors found no sign that",
        "Ossery quarry had leaked.",
    )
    assert read_text(start + between.join(halves)).text == " ".join(halves)


@pytest.mark.parametrize("gap", ["\t", "    "])
def test_columns_of_plain_text_are_a_table(gap):
    text = "Burglaries\n\n,2023,2024\nAshby,150,90\nIvel,254,178".replace(",", gap)
    assert read_text(text).text.endswith("\n\nBurglaries, Ivel; 2023: 254; 2024: 178.")


def test_lines_that_are_not_wrapped_stay_apart():
    lines = ["Ferry timetable cut to four sailings", "Mayor opens the new school", "Pool to close"]
    assert read_text("\n".join(lines)).text.split("\n\n") == lines


@given(st.integers(30, 100))
def test_wrapping_never_changes_a_sentence(width):
    text = (
        "The inquiry led by Judge Mary Cole did not say Avery Stroud took $40,000 from Ossery Roads Limited. "
        + FILLER[0]
    )
    assert read_text(textwrap.fill(text, width)).text.replace(".\n\n", ". ") == text


@given(st.text("ab <>/p~-\n\f|¹[]1.\ufdd0\ufdd4&#;", max_size=60) | st.text(max_size=60))
def test_any_text_gives_tidy_paragraphs(text):
    for read in (plain_body(text), plain_body(f"<p>{text}"), read_text(text).text, read_markdown(text).text):
        assert all(each == " ".join(each.split()) for each in read.split("\n\n"))


def test_a_passage_never_starts_in_the_middle_of_a_sentence():
    text = f"{FILLER[0]} {FILLER[1]} The inspectors found no sign that\n\nOssery quarry had leaked."
    assert text[slice(*passage_spans(text)[-1])].endswith("no sign that\n\nOssery quarry had leaked.")


def test_a_headline_loses_its_struck_words():
    assert plain_line("Fire injures <del>40</del> 14, as a<b") == "Fire injures 14, as a<b"
    assert (
        read_page(b"<h1>Fire injures <s>40</s> 14</h1><p>It spread.</p>", URL, NOW).title == "Fire injures 14"
    )


def test_markup_past_a_limit_is_refused():
    with pytest.raises(InputError, match="2,048 levels"):
        plain_body("<div>" * 3000 + "Deep.")
    with pytest.raises(InputError, match="500,000 cells"):
        read_markdown("<table>" + "<tr><td colspan=1000>a<td>b" * 600)


@pytest.mark.parametrize("head", ["", '<meta property="og:type" content="article">'])
def test_a_saved_report_keeps_its_lists_tables_and_short_paragraphs(head):
    body = "<p>Agreed.</p><ul><li>Rent: £40</li></ul><h2>Plots</h2>"
    body += "<table><tr><th>Site<th>Free<tr><td>Ivel<td>3</table>"
    menu = b'<nav>Home</nav><ul><li><a href="/x">Mayor resigns</a></li></ul><footer>Copyright</footer>'
    assert read_saved_page(page(body, head) + menu, URL, NOW).text.split("\n\n") == [
        *FILLER[:2], "Agreed.", "Rent: £40", "Plots", "Plots, Site: Ivel; Free: 3.", FILLER[2]
    ]  # fmt: skip


BANNER = "We use cookies to show you advertising. You can change your settings at any time."


@pytest.mark.parametrize(
    ("paragraphs", "is_walled"),
    [
        ([BANNER], True),
        (
            [
                "Your privacy matters",
                "With your agreement, we and our partners store and access information on your device.",
                "Some vendors rely on legitimate interest, to which it is possible to object.",
            ],
            True,
        ),
        (["Wir und unsere Partner verwenden Cookies, um Werbung und Inhalte zu personalisieren."], True),
        (["To read on, please accept cookies or take out a subscription."], True),
        ([BANNER, "The ferry will not sail on Monday, because of high winds in the sound."], False),
        (
            [
                "The regulator fined the shop £2m for setting cookies without consent.",
                "Its banner read “We use cookies”, and had no button to reject all of them.",
            ],
            False,
        ),
        (["We use cookies on all our sites, the firm said, and will keep its privacy settings."], False),
    ],
)
def test_a_consent_wall_is_told_from_a_short_article(paragraphs, is_walled):
    read = read_page(f"<main>{''.join(f'<p>{each}</p>' for each in paragraphs)}</main>".encode(), URL, NOW)
    assert read.is_walled == is_walled
    assert is_walled or read.text.split("\n\n") == [each for each in paragraphs if each != BANNER]


@pytest.mark.parametrize("prefix", ["media", "m"])
@pytest.mark.parametrize("summary", ["", "The ferry stays in port."])
def test_a_picture_caption_is_not_part_of_a_feed_entry(prefix, summary):
    caption = "The ferry leaves the harbour on its first voyage in 1998."
    pictures = f'<figure><figcaption>{caption}</figcaption></figure><p class="wp-caption-text">{caption}</p>'
    feed = f"""<rss xmlns:{prefix}="http://search.yahoo.com/mrss/"><channel><item>
        <{prefix}:content url="/a.jpg"><{prefix}:title>A boat</{prefix}:title></{prefix}:content>
        <{prefix}:description type="plain">{caption}</{prefix}:description><title>Ferry</title>
        <description><![CDATA[{pictures}{summary}]]></description></item></channel></rss>"""
    (entry,) = read_feed_file(feed.encode(), URL, NOW).entries
    assert (entry.title, entry.text) == ("Ferry", summary)
