import gzip
import itertools
import time
import zlib

import pytest

from teller.web.addresses import is_public
from teller.web.client import WebClient
from teller.web.errors import OfflineError, RefusedError, UnreachableError, WebError
from teller.web.offline import refuse_if_offline
from teller.web.settings import WebSettings
from tests.conftest import NOW
from tests.loopback import Reply, redirect


def get(url, typed=True, **settings):
    return WebClient(WebSettings(**settings), lambda: NOW).get(url, typed=typed)


@pytest.mark.parametrize(
    ("label", "pack"), [("gzip", gzip.compress), ("", gzip.compress), ("deflate", zlib.compress)]
)
def test_the_size_limit_applies_after_decompression(site, label, pack):
    url = site.serve("/", Reply(pack(b"a" * 200_000), headers={"Content-Encoding": label} if label else {}))
    assert get(url).body == b"a" * 200_000
    with pytest.raises(RefusedError, match=r"0\.1 MB \(web\.max_megabytes\)"):
        get(url, max_megabytes=0.1)


def test_an_endless_body_ends_at_the_size_limit(site):
    with pytest.raises(RefusedError, match="max_megabytes"):
        get(site.serve("/", Reply(itertools.repeat(b"a" * 65_536))))


def test_a_dripping_body_ends_at_the_deadline(site):
    drips = (time.sleep(0.02) or b"a" for _ in itertools.count())
    with pytest.raises(UnreachableError, match="deadline_seconds"):
        get(site.serve("/", Reply(drips)), deadline_seconds=0.3)


def test_redirects_end_at_their_limit_and_stay_on_the_web(site):
    with pytest.raises(RefusedError, match="limit of 10"):
        get(site.serve("/loop", redirect("/loop")))
    with pytest.raises(RefusedError, match="not an http"):
        get(site.serve("/file", redirect("file:///notes.txt")))


def test_only_the_server_that_was_typed_may_be_private(site, other_site):
    inner = other_site.serve("/", "private")
    for url, typed in [
        (inner, False),
        (inner.replace("127.0.0.1", "localhost"), False),
        (site.serve("/", redirect(inner)), True),
    ]:
        with pytest.raises(RefusedError, match="private address"):
            get(url, typed)
    assert not other_site.requests
    assert get(site.url, allow_private_links=True).body == b"private"


def test_a_password_is_not_sent_on_to_another_server(site, other_site):
    site.serve("/", redirect(other_site.serve("/", "news")))
    get(site.url.replace("//", "//me:secret@"), allow_private_links=True)
    assert ["Authorization" in each.asked("/")[0] for each in (site, other_site)] == [True, False]


@pytest.mark.parametrize(
    ("asked", "seconds"),
    [
        ("120", 120),
        ("1.5", 1.5),
        ("Tue, 15 Jul 2025 12:30:00 GMT", 1800),
        ("Tuesday, 15-Jul-25 12:30:00 GMT", 1800),
        ("Tue Jul 15 12:30:00 2025", 1800),
        ("Mon, 14 Jul 2025 12:00:00 GMT", 0),
        ("-5", None),
        ("soon", None),
    ],
)
def test_retry_after_is_seconds_or_a_date(site, asked, seconds):
    with pytest.raises(WebError) as raised:
        get(site.serve("/", Reply(status=429, headers={"Retry-After": asked})))
    assert (raised.value.status, raised.value.retry_after) == (429, seconds)


def test_addresses_are_judged_in_every_spelling():
    private = "127.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 169.254.0.1 100.64.0.1 0.0.0.0 224.0.0.1"
    version_6 = "::1 fe80::1 fd00::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1::"
    assert not any(map(is_public, [*private.split(), *version_6.split()]))
    assert all(map(is_public, ["93.184.216.34", "2606:2800:220:1::1"]))


@pytest.mark.parametrize(
    "url", ["https://news.example/", "http://127.0.0.1.example/", "http://localhost@news.example/"]
)
def test_offline_allows_only_loopback(url):
    with pytest.raises(OfflineError):
        refuse_if_offline(url)
