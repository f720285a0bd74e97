"""Starts the JVM, or joins one that is running, and says which class loader has our classes."""

import atexit
import gc
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import jpype
import jpype.config

from . import _runtime
from .errors import JavaError

_AGENT = "sizeof.agent.SizeOfAgent"


def boot() -> Any:
    """Returns our class loader; None if the JVM's own will do.

    CapyMOA needs its fork of MOA on the class path, and MOA finds only the classes of the loader
    that loaded it. So beside CapyMOA, our jars and our stock MOA get a loader to themselves.
    """
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=_leave_the_jvm_alone)
    if jpype.isJVMStarted():
        return _own_loader()
    capymoa = _capymoa_jar()
    _start([capymoa] if capymoa else _runtime.search_path())
    loader = _own_loader() if capymoa else None
    threads = jpype.JClass("arknn.bridge.Threads", loader=loader)
    threads.adopt()
    atexit.register(_exit_past_thread_pools, threads)  # Runs before JPype's own exit hook.
    return loader


def _leave_the_jvm_alone() -> None:
    """A forked child lacks the JVM's threads, so JPype's collections and its exit would hang it."""
    gc.callbacks[:] = [hook for hook in gc.callbacks if getattr(hook, "__module__", "") != "_jpype"]
    jpype.config.onexit = False


def _capymoa_jar() -> str | None:
    spec = find_spec("capymoa")
    if spec is None or spec.origin is None:
        return None
    return os.environ.get("CAPYMOA_MOA_JAR", str(Path(spec.origin).parent / "jar" / "moa.jar"))


def _start(classpath: list[str]) -> None:
    # -Xrs leaves signals to Python. Otherwise Ctrl-C would no longer end a sleep or a read.
    options, library = ["-Xrs", *_runtime.options()], _runtime.find().library
    classpath += jpype.getClassPath(env=False).split(os.pathsep)
    try:
        with _without_incubator_warning():
            jpype.startJVM(*options, jvmpath=library, classpath=classpath, interrupt=False)
    except (RuntimeError, OSError) as error:
        raise JavaError(
            f"Java could not start: {error}. Check {_runtime.OPTIONS_VARIABLE}, and that Java and "
            "Python are built for the same processor."
        ) from None


def _exit_past_thread_pools(threads: Any) -> None:
    """JPype would wait for every Java thread."""
    if jpype.config.onexit and jpype.isJVMStarted() and threads.hasOpenPool():
        # This thread calls into Python, and would crash it if it outlived the interpreter.
        jpype.JClass("org.jpype.ref.JPypeReferenceQueue").getInstance().stop()
        jpype.config.destroy_jvm = False


@contextmanager
def _without_incubator_warning() -> Iterator[None]:
    """The JVM announces the Vector API on standard error, and has no flag against that."""
    with tempfile.TemporaryFile() as captured:
        original = os.dup(2)
        os.dup2(captured.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(original, 2)
            os.close(original)
            captured.seek(0)
            for line in captured:
                if not line.startswith(b"WARNING: Using incubator modules"):
                    print(line.decode(errors="replace"), end="", file=sys.stderr)


def _own_loader() -> Any:
    java = jpype.JClass
    if jpype.getJVMVersion()[0] < _runtime.OLDEST_JAVA:
        raise JavaError(f"The running JVM is older than Java {_runtime.OLDEST_JAVA}.")
    urls = [java("java.io.File")(entry).toURI().toURL() for entry in _runtime.search_path()]
    parent = java("java.lang.ClassLoader").getPlatformClassLoader()
    loader = java("java.net.URLClassLoader")(urls, parent)
    _share_size_agent(loader)
    return loader


def _share_size_agent(loader: Any) -> None:
    """The JVM gave its instrumentation, if any, to the agent on its own class path."""
    try:
        field = jpype.JClass(_AGENT).class_.getDeclaredField("inst")
    except TypeError:  # No such class.
        return
    field.setAccessible(True)
    jpype.JClass(_AGENT, loader=loader).premain("", field.get(None))
