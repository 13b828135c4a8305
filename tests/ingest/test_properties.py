from datetime import UTC, datetime, timedelta, timezone
from email.utils import format_datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teller.ingest.formats import read_feed_file
from teller.ingest.identity import Catalogue, listing_of
from teller.ingest.links import canonical_link, link_key
from teller.ingest.records import Entry, UnreadableError
from teller.text.dates import parse_date
from teller.text.wording import fold
from tests.conftest import NOW

zones = st.integers(-12 * 4, 14 * 4).map(lambda quarters: timezone(timedelta(minutes=15 * quarters)))
times = st.integers(10**9, int(NOW.timestamp())).map(lambda seconds: datetime.fromtimestamp(seconds, UTC))
slugs = st.text("abcdefgh0123", min_size=4, max_size=8)
SPELLINGS = [
    format_datetime,
    datetime.isoformat,
    lambda time: time.strftime("%B %d, %Y %I:%M:%S %p %z"),
    lambda time: time.strftime("%d.%m.%Y %H:%M:%S %z"),
    lambda time: time.strftime("%a %b %d %H:%M:%S %z %Y"),
    lambda time: time.strftime("%A, %d %B %Y %H:%M:%S GMT%z"),
    lambda time: str(int(time.timestamp())),
]


@given(times, zones, st.sampled_from(SPELLINGS))
def test_every_spelling_of_a_time_is_that_time(time, zone, spell):
    assert parse_date(spell(time.astimezone(zone)), NOW) == time


@given(st.text() | st.text("0123456789-:/. TZ+JanMayGMT", max_size=35))
def test_any_text_is_a_plausible_time_or_unknown(text):
    time = parse_date(text, NOW)
    assert time is None or (time.year > 1980 and time <= NOW + timedelta(days=1) and time.tzinfo is UTC)


@pytest.mark.parametrize("text", ["July 2025", "09:30", "Monday", "03/04/2025 10:00", "yesterday", "2025"])
def test_no_part_of_a_date_is_invented(text):
    assert parse_date(text, NOW) is None


@given(st.text() | st.text("htps:/.@#?&=%[]ab1 \\").map("http://".__add__))
def test_a_link_is_http_or_nothing_and_cleaning_it_again_changes_nothing(text):
    link = canonical_link(text, "https://gazette.example/news/")
    assert link is None or (link.startswith(("http://", "https://")) and canonical_link(link) == link)


@given(
    slugs,
    st.permutations(["id=7", "page=2", "utm_source=rss", "fbclid=x1", "at_medium=RSS", "ref=rss"]),
    st.sampled_from(["http://", "https://www.", "https://M."]),
    st.sampled_from(["", "/", "/amp"]),
)
def test_dress_does_not_make_another_link_but_a_parameter_does(slug, pairs, start, end):
    key = link_key(f"{start}gazette.example/{slug}{end}?{'&'.join(pairs)}#top")
    assert key == link_key(f"https://gazette.example/{slug}?id=7&page=2")
    assert key != link_key(f"https://gazette.example/{slug}?id=8&page=2")


def ids(catalogue, entries):
    matches = catalogue.match([(entry, listing_of("feed", entry)) for entry in entries])
    return {match.entry.text: (match.listing.article_id, match.is_news) for match in matches}


@given(st.lists(slugs, min_size=1, max_size=8, unique=True), st.randoms(use_true_random=False))
def test_identity_survives_churn_order_and_repeats(stories, random):
    def poll():
        return [
            Entry(
                title=random.choice([str, str.upper])(f"News of {story}"),
                link=canonical_link(
                    f"{random.choice(['http', 'https'])}://a.example/{story}?utm_id={random.random()}"
                ),
                guid=random.choice([None, "shared", str(random.random())]),
                published_at=NOW,
                text=f"All about {story}.",
            )
            for story in random.sample(stories, len(stories)) + random.choices(stories, k=2)
        ]

    catalogue = Catalogue([])
    first = ids(catalogue, poll())
    assert len({article_id for article_id, _ in first.values()}) == len(stories)
    assert ids(catalogue, poll()) == {text: (article_id, False) for text, (article_id, _) in first.items()}


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("The mayor's 1,200 “new” homes", "The Mayor’s  1200 new homes.", True),
        ("Rates rise.\nUpdated 3 hours ago", "Rates rise.\nUpdated 5 hours ago", True),
        ("Growth was 1.5%", "Growth was 15%", False),
        ("Growth was 2%", "Growth was -2%", False),
        ("The mayor resigned", "The mayor resigned?", False),
    ],
)
def test_only_words_and_figures_make_an_edit(one, other, same):
    assert (fold(one) == fold(other)) == same


FEEDS = [file.read_bytes() for file in sorted(Path(__file__).with_name("cases").glob("[0-9]*"))]


@given(st.sampled_from(FEEDS), st.integers(0, 900), st.integers(0, 60), st.binary(max_size=8))
def test_a_damaged_feed_is_read_or_refused_by_name(feed, start, length, filler):
    try:
        document = read_feed_file(feed[:start] + filler + feed[start + length :], "https://a.example/", NOW)
    except UnreadableError:
        return
    assert all(entry.link is None or entry.link.startswith("http") for entry in document.entries)
