"""Refuses requests that lack the token, or that a web page may have made."""

import hmac
import ipaddress
from functools import lru_cache
from urllib.parse import urlsplit

from starlette.types import ASGIApp, Receive, Scope, Send

from .errors import Refusal, response


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


class Guard:
    """ASGI middleware."""

    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app = app
        self._token = token and token.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (response(refusal) if refusal else self._app)(scope, receive, send)

    def _refusal(self, scope: Scope) -> Refusal | None:
        headers = dict(scope["headers"])
        # Browsers add these to whatever a page asks for, and a page cannot leave them out.
        if b"origin" in headers or headers.get(b"sec-fetch-site", b"none") != b"none":
            return Refusal(403, "requests from web pages are refused")
        if self._token:
            scheme, _, given = headers.get(b"authorization", b"").partition(b" ")
            right = hmac.compare_digest(given.strip(), self._token)
            if not (right and scheme.lower() == b"bearer") and scope["path"] != "/health":
                return Refusal(401, "send the token as 'Authorization: Bearer TOKEN'")
        elif not _names_this_machine(headers.get(b"host", b"localhost")):
            # A page's own site may resolve to this machine, and the browser then trusts it.
            return Refusal(403, "without a token, the Host must be localhost or a loopback address")
        return None


@lru_cache(16)
def _names_this_machine(host_header: bytes) -> bool:
    try:
        return is_loopback(urlsplit("//" + host_header.decode()).hostname or "")
    except ValueError:
        return False
