"""The one JVM of this process: started on first use. Only this and _boot import JPype."""

import os
import threading
from functools import cache
from typing import Any

from . import _runtime
from .errors import InputError, JavaError

# A Java object, class or exception, as JPype presents it.
Java = Any

# A limit on rows that is never reached: Java's greatest long.
NO_LIMIT = 2**63 - 1

_lock = threading.Lock()
_owner_pid: int | None = None
_loader: Java = None


def java_class(name: str) -> Java:
    """The Java class of that name, after starting the JVM if need be."""
    _start()
    return _load(name)


def proxy(interface: str, implementation: object) -> Java:
    """A Python object as an implementation of a Java interface."""
    import jpype

    return jpype.JProxy(java_class(interface), inst=implementation)


def buffer(array: Any) -> Java:
    """A C-ordered, writable NumPy array as a Java ByteBuffer over the same memory."""
    import jpype.nio

    order = java_class("java.nio.ByteOrder").nativeOrder()
    return jpype.nio.convertToDirectBuffer(array).order(order)


def cores() -> int:
    """The cores that this process may use. Unlike Python, Java knows a container's quota."""
    return int(java_class("java.lang.Runtime").getRuntime().availableProcessors())


def advance(job: Java) -> bool:
    """Run an arknn.eval.Job for a moment, so that Ctrl-C is heard. False once it is done."""
    return bool(java_class("arknn.bridge.Slices").advance(job))


class translating:
    """Turns the Java exceptions that a user can act on into this package's errors.

    Every call for a single row passes through it, and a generator would cost several times more.
    """

    def __enter__(self) -> None:
        _start()

    def __exit__(self, kind: object, error: Java, trace: object) -> None:
        if error is None:
            return
        if isinstance(error, _load("arknn.data.BadInputException")):
            raise InputError(str(error.getMessage())) from None
        if isinstance(error, _load("java.lang.OutOfMemoryError")):
            raise JavaError(
                "Java ran out of memory. Raise its heap, for example with "
                f"{_runtime.OPTIONS_VARIABLE}=-Xmx16g."
            ) from None


@cache
def _load(name: str) -> Java:
    import jpype

    return jpype.JClass(name, loader=_loader)


def _start() -> None:
    global _owner_pid, _loader
    if _owner_pid is None:
        with _lock:
            if _owner_pid is None:
                from ._boot import boot

                _loader = boot()
                # Once the heap is full, it is too late to load them.
                _load("arknn.data.BadInputException"), _load("java.lang.OutOfMemoryError")
                _owner_pid = os.getpid()
    if _owner_pid != os.getpid():
        raise JavaError(
            "Java cannot run in a forked process. Start workers with "
            "multiprocessing.get_context('spawn')."
        )
