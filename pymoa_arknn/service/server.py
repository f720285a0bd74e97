"""Listens on an address and serves a store until the process is told to stop."""

import socket
import sys

import uvicorn

from ..errors import InputError
from .api import application
from .guard import is_loopback
from .settings import TOKEN_VARIABLE, Settings
from .tagger import Tagger


def serve(settings: Settings, host: str, port: int) -> None:
    with _listener(host, port, has_token=bool(settings.token)) as listener:
        app = application(Tagger(settings), settings.token)
        address, port = listener.getsockname()[:2]
        place = f"[{address}]" if ":" in address else address
        print(f"Serving {settings.store} on http://{place}:{port}", file=sys.stderr, flush=True)
        config = uvicorn.Config(
            app, log_level="warning", access_log=False, proxy_headers=False, ws="none"
        )
        uvicorn.Server(config).run([listener])


def _listener(host: str, port: int, *, has_token: bool) -> socket.socket:
    if not has_token and not is_loopback(host):
        raise InputError(f"other machines could reach '{host}'; set {TOKEN_VARIABLE} first")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        raise InputError(f"cannot listen on {host}, port {port}: {error}") from None
    # Connections inherit this. Without it, each answer's body would wait 40 ms behind its head.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
