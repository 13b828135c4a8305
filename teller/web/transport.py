"""Connections that end at a deadline and go only where they are allowed.

httpx's own time-outs are per read, so a server that drips bytes could hold a request for ever. The address
check is made on the very address that is dialled, so a name cannot pass it and then resolve elsewhere.
"""

import socket
import ssl
import time
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any
from urllib.request import getproxies, proxy_bypass

import httpcore
import httpx

from teller.web.addresses import is_loopback, is_public
from teller.web.errors import RefusedError


class GuardedTransport(httpx.BaseTransport):
    """Carries one request. `deadline` is on the clock of `time.monotonic`."""

    def __init__(self, deadline: float, *, allow_private: bool) -> None:
        self._deadline = deadline
        self._allow_private = allow_private

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        url = request.url
        proxy = _proxy_for(url)
        if proxy and not self._allow_private:
            _check_before_proxy(url.raw_host.decode())
        pool = httpcore.ConnectionPool(
            ssl_context=_ssl_context() if url.scheme == "https" else None,
            proxy=proxy,
            network_backend=_Dialler(self._deadline, self._allow_private or proxy is not None),
        )
        target = httpcore.URL(scheme=url.raw_scheme, host=url.raw_host, port=url.port, target=url.raw_path)
        response = pool.handle_request(
            httpcore.Request(request.method, target, headers=request.headers.raw, content=request.read())
        )
        return httpx.Response(response.status, headers=response.headers, stream=_Body(response, pool))


class _Body(httpx.SyncByteStream):
    def __init__(self, response: httpcore.Response, pool: httpcore.ConnectionPool) -> None:
        self._response = response
        self._pool = pool

    def __iter__(self) -> Iterator[bytes]:
        return self._response.iter_stream()

    def close(self) -> None:
        self._response.close()
        self._pool.close()


class _Dialler(httpcore.SyncBackend):
    def __init__(self, deadline: float, allow_private: bool) -> None:
        self._deadline = deadline
        self._allow_private = allow_private

    def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,
        local_address: str | None = None,
        socket_options: Iterable[Any] | None = None,
    ) -> httpcore.NetworkStream:
        addresses = _resolve(host)
        if not self._allow_private:
            _refuse_private(host, addresses)
        for address in addresses[:-1]:
            try:
                # Half the time, so that a dead IPv6 route leaves some for the next address.
                stream = super().connect_tcp(address, port, _left(self._deadline) / 2)
            except (httpcore.ConnectError, httpcore.ConnectTimeout):
                continue
            return _Stream(stream, self._deadline)
        return _Stream(super().connect_tcp(addresses[-1], port, _left(self._deadline)), self._deadline)


class _Stream(httpcore.NetworkStream):
    def __init__(self, stream: httpcore.NetworkStream, deadline: float) -> None:
        self._stream = stream
        self._deadline = deadline

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        return self._stream.read(max_bytes, _left(self._deadline))

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        self._stream.write(buffer, _left(self._deadline))

    def start_tls(
        self, ssl_context: ssl.SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> httpcore.NetworkStream:
        secured = self._stream.start_tls(ssl_context, server_hostname, _left(self._deadline))
        return _Stream(secured, self._deadline)

    def get_extra_info(self, info: str) -> Any:
        return self._stream.get_extra_info(info)

    def close(self) -> None:
        self._stream.close()


def _left(deadline: float) -> float:
    seconds = deadline - time.monotonic()
    if seconds <= 0:
        raise httpcore.TimeoutException
    return seconds


def _resolve(host: str) -> list[str]:
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise httpcore.ConnectError("its name was not found") from error
    return list(dict.fromkeys(str(address[0]) for *_, address in found))


def _refuse_private(host: str, addresses: list[str]) -> None:
    if not all(map(is_public, addresses)):
        raise RefusedError(
            f"{host} is a private address, which links may not lead to (web.allow_private_links)."
        )


def _check_before_proxy(host: str) -> None:
    try:
        addresses = _resolve(host)
    except httpcore.ConnectError:
        return  # Behind many proxies, only the proxy can look up outside names.
    _refuse_private(host, addresses)


def _proxy_for(url: httpx.URL) -> httpcore.Proxy | None:
    proxies = getproxies()
    address = proxies.get(url.scheme) or proxies.get("all")
    if not address or is_loopback(url.host) or proxy_bypass(url.host):
        return None
    proxy = httpx.Proxy(address if "://" in address else f"http://{address}")
    return httpcore.Proxy(str(proxy.url), auth=proxy.raw_auth)


@cache
def _ssl_context() -> ssl.SSLContext:
    return httpx.create_ssl_context()
