"""What a result was measured with."""

import hashlib
import os
import platform
import re
from functools import cache
from pathlib import Path

from .. import _runtime
from .._version import __version__


@cache
def build() -> str:
    """The version and a digest of our jar, which tells apart two builds of one version."""
    digest = hashlib.sha256(_jar("arknn").read_bytes()).hexdigest()
    return f"{__version__}+{digest[:12]}"


@cache
def describe() -> dict[str, str]:
    java_options = os.environ.get(_runtime.OPTIONS_VARIABLE, "")
    return {
        "pymoa_arknn": build(),
        "MOA": _jar("moa").stem.removeprefix("moa-"),
        "Java": f"{_runtime.find().version} {java_options}".strip(),
        "Python": platform.python_version(),
        "System": f"{platform.system()} {platform.machine()}",
        "Processor": _processor(),
    }


def _jar(name: str) -> Path:
    return next(jar for jar in _runtime.jars() if jar.name.startswith(name))


def _processor() -> str:
    linux = Path("/proc/cpuinfo")
    found = re.search(r"model name\s*: (.*)", linux.read_text()) if linux.exists() else None
    return found[1] if found else platform.processor()
