"""Fetching pages as a well-behaved robot: robots.txt, a pause between pages, and stopping when told to."""

import math
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from urllib.parse import urljoin, urlsplit

from protego import Protego

from teller.web.client import AGENT, Response, WebClient
from teller.web.errors import RefusedError, UnreachableError, WebError

_MAX_DELAY_SECONDS = 60
_ROBOTS_BYTES = 500 * 1024  # RFC 9309, section 2.5
_FAILURES_BEFORE_GIVING_UP = 3
_ACCEPT = {"Accept": "text/html, application/xhtml+xml, */*;q=0.1"}


@dataclass
class _Site:
    lock: threading.Lock = field(default_factory=threading.Lock)
    robots: Protego | None = None
    next_turn: float = 0.0
    failures: int = 0
    closed_by: WebError | None = None


class Crawler:
    """Lasts for one run, and may be shared between threads."""

    def __init__(self, client: WebClient) -> None:
        self._client = client
        self._lock = threading.Lock()
        self._sites: dict[str, _Site] = defaultdict(_Site)

    def get(
        self,
        url: str,
        *,
        start_by: float = math.inf,
        typed: bool = False,
        before_redirect: Callable[[str], object] | None = None,
    ) -> Response | None:
        """None when the site's next turn comes after `start_by`, on the clock of `time.monotonic`.

        `before_redirect` may raise to stop one, before its target is sent any request.
        """

        def admit(target: str) -> None:
            if before_redirect:
                before_redirect(target)
            self._admit(target)

        if time.monotonic() > start_by:
            return None
        site = self._admit(url, typed)
        if not self._wait_for_turn(site, start_by):
            return None
        self._admit(url)  # The site may have said "stop" meanwhile.
        try:
            response = self._client.get(url, headers=_ACCEPT, typed=typed, before_redirect=admit)
        except WebError as error:
            site.failures += isinstance(error, UnreachableError)
            if error.status == 429 or error.retry_after or site.failures >= _FAILURES_BEFORE_GIVING_UP:
                site.closed_by = error
            raise
        site.failures = 0
        return response

    def _admit(self, url: str, typed: bool = False) -> _Site:
        robots_url = urljoin(url, "/robots.txt")
        with self._lock:
            site = self._sites[robots_url]
        with site.lock:
            if site.robots is None and site.closed_by is None:
                self._read_robots(site, robots_url, typed)
        if error := site.closed_by:
            raise type(error)(str(error), status=error.status, retry_after=error.retry_after)
        if site.robots and not site.robots.can_fetch(url, AGENT):
            raise RefusedError(f"The robots.txt of {urlsplit(url).hostname} forbids the page.")
        return site

    def _read_robots(self, site: _Site, url: str, typed: bool) -> None:
        """As RFC 9309 has it: a missing file allows everything, and a failing server nothing."""
        try:
            body = self._client.get(url, typed=typed).body
            rules = body[:_ROBOTS_BYTES].decode("utf-8-sig", errors="replace")
        except WebError as error:
            if error.status not in range(400, 500) or error.status == 429:
                site.closed_by = error
                return
            rules = ""
        site.robots = Protego.parse(rules)

    def _wait_for_turn(self, site: _Site, start_by: float) -> bool:
        asked = (site.robots.crawl_delay(AGENT) if site.robots else None) or 0
        delay = max(self._client.settings.page_delay_seconds, min(asked, _MAX_DELAY_SECONDS))
        with site.lock:
            now = time.monotonic()
            turn = max(now, site.next_turn)
            if turn > start_by:
                return False
            site.next_turn = turn + delay
        time.sleep(turn - now)
        return True
