"""A web site on loopback, and feeds and pages to put on it."""

import json
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl


@dataclass
class Reply:
    body: str | bytes | Iterable[bytes] = b""
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    stall: bool = False


def redirect(location, status=302):
    return Reply(status=status, headers={"Location": location})


class Site:
    """Serves `pages`: by path, a body, a `Reply`, or a function from the request's headers to either.

    `services` are functions of the query, by path.
    """

    def __init__(self):
        self.pages: dict[str, str | bytes | Reply | Callable] = {}
        self.services: dict[str, Callable] = {}
        self.requests, self.posted = [], []
        self.closing = threading.Event()
        site = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                site.requests.append((self.path, self.headers))
                path, _, query = self.path.partition("?")
                if path in site.services:
                    reply = site.services[path](dict(parse_qsl(query)))
                else:
                    reply = site.pages.get(self.path, Reply(status=404))
                reply = reply(self.headers) if callable(reply) else reply
                reply = reply if isinstance(reply, Reply) else Reply(reply)
                body = reply.body.encode() if isinstance(reply.body, str) else reply.body
                with suppress(ConnectionError):
                    self.send_response(reply.status)
                    for name, value in reply.headers.items():
                        self.send_header(name, value)
                    self.end_headers()
                    for chunk in [body] if isinstance(body, bytes) else body:
                        self.wfile.write(chunk)
                    if reply.stall:
                        site.closing.wait()

            def do_POST(self):
                site.posted.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
                self.do_GET()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def serve(self, path, reply):
        self.pages[path] = reply
        return self.url + path

    def asked(self, path):
        """The headers of each request for `path`."""
        return [headers for each, headers in self.requests if each == path]

    def close(self):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()


def item(title, link=None, text="", date="Tue, 15 Jul 2025 09:00:00 GMT", guid=None):
    fields = {"title": title, "link": link, "description": text, "pubDate": date, "guid": guid}
    return f"<item>{''.join(f'<{k}>{escape(v)}</{k}>' for k, v in fields.items() if v)}</item>"


def rss(*items, title="The Gazette"):
    return f'<rss version="2.0"><channel><title>{escape(title)}</title>{"".join(items)}</channel></rss>'


def page(title, *paragraphs):
    body = "".join(f"<p>{escape(each)}</p>" for each in paragraphs)
    return (
        f"<html lang='en'><head><title>{escape(title)}</title></head><body>"
        "<nav><a href='/'>Home</a> <a href='/sport'>Sport</a></nav>"
        f"<article><h1>{escape(title)}</h1>{body}</article><footer>All rights reserved</footer></body></html>"
    )
