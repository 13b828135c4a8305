"""Polling many slow feeds on loopback: `python -m benchmarks.ingest_feeds`."""

import multiprocessing
import random
import tempfile
import time
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from multiprocessing.connection import Connection
from pathlib import Path

from teller.ingest.opml import write_opml
from teller.pipeline.news.feeds import add_feeds
from teller.pipeline.news.ingest import ingest_feeds
from teller.pipeline.operations.setup import create_workspace
from teller.workspace import CONFIG_FILE

FEEDS, ITEMS, DELAY_SECONDS = 500, 50, 0.2
_WORDS = (
    "the council said that a new report on water prices found more schools had closed after the storm while "
    "police and hospital workers were given three weeks to agree their plans for the harbour bridge"
)


def _feed(name: str) -> bytes:
    chance, words = random.Random(name), _WORDS.split()
    items = "".join(
        f"<item><title>{' '.join(chance.choices(words, k=10))}</title>"
        f"<link>https://outlet-{name}.example/{number}</link><guid>{name}-{number}</guid>"
        f"<pubDate>{formatdate()}</pubDate>"
        f"<description>{' '.join(chance.choices(words, k=45))}.</description></item>"
        for number in range(ITEMS)
    )
    return f'<rss version="2.0"><channel><title>Outlet {name}</title>{items}</channel></rss>'.encode()


def _serve(parent: Connection) -> None:
    feeds = {f"/{number}": _feed(str(number)) for number in range(FEEDS)}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            time.sleep(DELAY_SECONDS)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(feeds[self.path])

        def log_message(self, *_: object) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    parent.send(server.server_port)
    server.serve_forever()


def main() -> None:
    ours, theirs = multiprocessing.Pipe()
    multiprocessing.get_context("spawn").Process(target=_serve, args=[theirs], daemon=True).start()
    port = ours.recv()
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        (home / CONFIG_FILE).write_text("[ingest]\npage_seconds = 0\n")
        listed = [(None, f"http://127.0.0.1:{port}/{number}", False) for number in range(FEEDS)]
        (home / "feeds.opml").write_text(write_opml("Benchmark", listed))
        workspace = create_workspace(home)
        add_feeds(workspace, str(home / "feeds.opml"))
        for poll in ("first poll", "second poll"):
            started = time.perf_counter()
            done = ingest_feeds(workspace)
            print(f"{poll}: {time.perf_counter() - started:.1f} s, {done}")


if __name__ == "__main__":
    main()
