"""Feeds that a test writes, taken through the real steps for stories and findings. No claim is scored."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import timedelta
from email.utils import format_datetime
from html import escape

from teller.pipeline.news.feeds import add_feeds
from teller.pipeline.steps import CYCLE
from teller.warehouse.connection import transaction
from teller.workspace import Workspace
from tests.conftest import later, rows
from tests.publish.stored import store_verdict

_STEPS = {step.name: step for steps in CYCLE.values() for step in steps}


@dataclass
class Newsroom:
    desk: Workspace
    feeds: dict = field(default_factory=lambda: defaultdict(dict))

    def publish(self, outlet, slug, title, text=""):
        """Given again, a slug is an edit."""
        published = self.feeds[outlet].get(slug, [self.desk.now() - timedelta(minutes=5)])[0]
        self.feeds[outlet][slug] = published, title, text

    def run(self, **gap):
        """A cycle, and then that much time passes."""
        for outlet, articles in self.feeds.items():
            site = f"https://{outlet.lower()}.example"
            items = "".join(
                f"<item><title>{escape(title)}</title><link>{site}/{slug}</link>"
                f"<description>{escape(escape(text))}</description><pubDate>{format_datetime(at)}</pubDate></item>"
                for slug, (at, title, text) in articles.items()
            )
            is_new = not (path := self.desk.home / f"{outlet}.xml").exists()
            head = f"<title>{outlet}</title><link>{site}/</link><language>en</language>"
            path.write_text(f'<rss version="2.0"><channel>{head}{items}</channel></rss>', encoding="utf-8")
            if is_new:
                add_feeds(self.desk, str(path))
        self.take("poll", "extract", "group")
        with transaction(self.desk) as db:
            for claim_id in db.column("select claim_id from backlog"):
                store_verdict(db, claim_id)
        self.take("find_repeats", "compare", "sort_into_beats", "send_urgent")
        self.desk = later(self.desk, **(gap or {"hours": 1}))

    def take(self, *steps):
        return [_STEPS[name].take(self.desk) for name in steps]

    def findings(self, state="open", kind="%"):
        query = "from findings where state like ? and kind like ? order by found_at, summary"
        return rows(self.desk, query, state, kind)

    def claim_id(self, words):
        (found,) = rows(self.desk, "select claim_id from verdicts where contains(claim, ?)", words)
        return found["claim_id"]
