"""Webhooks, in Slack's format or as plain JSON. The address is a secret, so only its host is ever named."""

import json
import re
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from importlib.metadata import version
from typing import Any
from urllib.parse import unquote

import httpcore
import httpx

from teller.delivery.messages import Link, Message, Receipt, secret
from teller.errors import InputError, TellerError
from teller.web.client import AGENT
from teller.web.errors import UnreachableError, WebError
from teller.web.offline import refuse_if_offline
from teller.web.settings import WebSettings
from teller.web.transport import GuardedTransport

# Slack takes 50 blocks, each with 3,000 characters of text and 10 fields of 2,000.
_BLOCKS, _BLOCK_CHARACTERS, _FIELDS, _FIELD_CHARACTERS = 50, 2900, 10, 2000
_REASON_BYTES = 2000


class _UnansweredError(WebError):
    """The request was made, so the server may have acted on it."""


def webhook_id(message: Message) -> str:
    return message.id_with(message.data)


def post_message(message: Message, form: str, variable: str, settings: WebSettings) -> Receipt:
    """Any refusal is `failed`: its cure is a new address in `variable`, after which a retry works."""
    plain = {
        "id": webhook_id(message),
        "subject": message.subject,
        "text": message.text,
        "link": message.link,
    }
    payload = _slack(message) if form == "slack" else plain | message.data
    try:
        status, answer = _ask("POST", variable, payload, settings)
    except TellerError as error:
        return Receipt("unconfirmed" if isinstance(error, _UnansweredError) else "failed", str(error))
    return Receipt("sent" if httpx.codes.is_success(status) else "failed", answer)


def try_webhook(form: str, variable: str, settings: WebSettings) -> tuple[int, str]:
    """The status and the answer to a request that shows nobody anything.

    Slack checks the address, and then refuses an empty message with 400. Any other receiver might act on any
    POST, so it is asked only for its OPTIONS.
    """
    return (
        _ask("POST", variable, {}, settings) if form == "slack" else _ask("OPTIONS", variable, None, settings)
    )


def _ask(method: str, variable: str, payload: object, settings: WebSettings) -> tuple[int, str]:
    """Unlike `WebClient.post`, this reads a refusal's reason, and knows whether the request had left."""
    url, seconds = _address(variable), settings.deadline_seconds
    refuse_if_offline(str(url))
    headers = {"User-Agent": f"{AGENT}/{version('teller')}", "Content-Type": "application/json"}
    content = None if payload is None else json.dumps(payload).encode()
    request = httpx.Request(method, url, headers=headers, content=content)
    if url.userinfo:
        request = next(httpx.BasicAuth(url.username, url.password).auth_flow(request))
    try:
        answer = GuardedTransport(time.monotonic() + seconds, allow_private=True).handle_request(request)
    except (
        httpcore.ConnectError,
        httpcore.ConnectTimeout,
        httpcore.ProxyError,
        httpcore.WriteTimeout,
    ) as error:
        raise UnreachableError(f"{url.host} could not be reached: {str(error).rstrip('.')}.") from error
    except (httpcore.TimeoutException, httpcore.NetworkError, httpcore.ProtocolError) as error:
        raise _UnansweredError(
            f"{url.host} took the request, but broke off or gave no answer in {seconds:g} s."
        ) from error
    with closing(answer):
        reason = "" if answer.is_success else _reason(answer, url)
    status = f"{answer.status_code} {answer.reason_phrase}".strip()
    return answer.status_code, f"{url.host} answered HTTP {status}{': ' * bool(reason)}{reason}."


def _address(variable: str) -> httpx.URL:
    with suppress(httpx.InvalidURL, ValueError):
        url = httpx.URL(secret(variable))
        if url.scheme in ("http", "https") and url.host and (url.port or 0) in range(65536):
            return url
    raise InputError(f"The variable {variable} is not an http or https address.")


def _reason(answer: httpx.Response, url: httpx.URL) -> str:
    """Such as Slack's "channel_is_archived". Some servers repeat the address, which is taken out."""
    body = b""
    with suppress(httpcore.TimeoutException, httpcore.NetworkError, httpcore.ProtocolError):
        for chunk in answer.iter_raw():
            if len(body := body + chunk) > _REASON_BYTES:
                break
    text = " ".join(unquote(body[:_REASON_BYTES]).split())
    private = f"{url.password} {unquote(url.raw_path)}"
    for part in filter(None, [url.path.strip("/"), url.password, *re.findall(r"[\w-]{6,}", private)]):
        text = text.replace(part, "…")
    return "" if text.startswith("<") else text[:200].rstrip(".")


def _slack(message: Message) -> dict[str, Any]:
    """Plain text makes no mention, link or formatting of what a feed wrote."""
    # The subject, the link and a note of what is left out take a block each.
    told, untold = message.paragraphs[: _BLOCKS - 3], message.paragraphs[_BLOCKS - 3 :]
    blocks = [_block(message.subject), *(_block(e, message.links.get(at, ())) for at, e in enumerate(told))]
    if untold:
        blocks.append(_block(f"Slack has no room for the rest. The report has {len(untold):,} more."))
    if message.link:
        blocks.append({"type": "section", "text": _link(Link("Open it in Teller", message.link))})
    return {"text": _escaped(message.subject), "blocks": blocks, "unfurl_links": False, "unfurl_media": False}


def _block(text: str, links: Sequence[Link] = ()) -> dict[str, Any]:
    block = {"type": "section", "text": {"type": "plain_text", "text": _escaped(text), "emoji": False}}
    fields = [each for each in map(_link, links) if len(each["text"]) <= _FIELD_CHARACTERS][:_FIELDS]
    return {**block, "fields": fields} if fields else block


def _link(link: Link) -> dict[str, Any]:
    url, label = _escaped(link.url).replace("|", "%7C"), _escaped(" ".join(link.label.split()))
    return {"type": "mrkdwn", "text": f"<{url}|{label}>", "verbatim": True}


def _escaped(text: str) -> str:
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text if len(text) <= _BLOCK_CHARACTERS else text[:_BLOCK_CHARACTERS].rpartition(" ")[0] + " …"
