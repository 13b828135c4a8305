"""Text that is hidden, blacked out or marked as deleted, and its live look-alikes."""

import pytest

from teller.documents.markdown import read_markdown
from teller.documents.plain import plain_body
from teller.documents.text_files import read_text
from tests.documents.test_lost_meaning import saved, word
from tests.documents.test_pdf import lines, read
from tests.documents.test_word import paragraph, run


@pytest.mark.parametrize(
    ("attribute", "sheet", "is_live"),
    [
        ('class="m"', "@media only screen{.m{display:none}}", False),
        ('class="m"', "@media screen and (max-width:9em){.m{display:none}}", True),
        ('data-state="old"', 'p[data-state="old"]{text-decoration:line-through}', False),
        ('data-state="new"', 'p[data-state="old"]{text-decoration:line-through}', True),
        ("v-cloak", "[v-cloak]{display:none}", True),
        ('style="opacity: 0"', "", False),
        ('style="opacity:0.5"', "", True),
        ('style="opacity:0;transform:translateY(9px)"', "", True),
        ('class="line-through"', "", False),
        ('class="d-none"', "", False),
        ('class="d-none d-md-block"', "", True),
        ('style="color:white"', "", False),
        ('style="color:white"', "body{background:navy}", True),
        ('style="color:white;background:navy"', "", True),
        ('style="background-color:#000"', "", False),
    ],
)
def test_hidden_text_on_a_page(attribute, sheet, is_live):
    assert saved(f"<p {attribute}>It costs £9.</p>", f"<style>{sheet}</style>") == ["It costs £9."] * is_live


def test_white_text_in_a_feed_is_kept_because_its_background_is_unknown():
    assert plain_body('<p style="color:white">It costs £9.</p>') == "It costs £9."


@pytest.mark.parametrize(
    ("properties", "is_live"),
    [
        ('<w:highlight w:val="black"/>', False),
        ('<w:color w:val="000000"/><w:shd w:fill="000000"/>', False),
        ('<w:highlight w:val="black"/><w:color w:val="FFFFFF"/>', True),
        ('<w:highlight w:val="yellow"/>', True),
    ],
)
def test_text_blacked_out_in_word(properties, is_live):
    assert ("Roe" in word(paragraph("It was ", run("Roe", properties), " then."))[0]) == is_live


@pytest.mark.parametrize(("grey", "is_live"), [(0, False), (1, True)])
def test_text_on_a_black_bar_in_a_pdf(grey, is_live):
    drawn = [
        lambda canvas: canvas.rect(70, 596, 90, 14, fill=1, stroke=0),
        lines("Ann Roe", y=600, grey=grey),
    ]
    assert ("Ann Roe" in read([lines("It met."), *drawn])) == is_live


@pytest.mark.parametrize(
    ("text", "live"),
    [
        ("It costs {--£3--}{++£4++}.{>>Check.<<}", "It costs £4."),
        ("It costs {~~£3~>£4~~}.", "It costs £4."),
        ("It costs £3\u03360\u0336 £4.", "It costs £4."),
        ("About ~40 came, ~5 left, and 3~4 stayed.", None),
    ],
)
def test_typed_deletions(text, live):
    assert read_markdown(text).text == read_text(text).text == (live or text)


def test_markdown_s_own_deletions_and_comments():
    assert read_markdown("It is ~£3~ £4. %% Or £5. %% Type `%% a %%`.").text == "It is £4. Type %% a %%."
