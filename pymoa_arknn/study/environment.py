"""What a result was measured with."""

import os
import platform
import re
from functools import cache
from pathlib import Path

from .. import _runtime
from .._version import __version__
from .code import modules

_PACKAGE = Path(__file__).parents[1]
_MEASURE_NOTHING = ("cli", "report")

# The user's Java options, apart from those that a worker adds for the sake of its timings.
GIVEN_OPTIONS_VARIABLE = f"{_runtime.OPTIONS_VARIABLE}_GIVEN"


@cache
def build() -> str:
    """The version, and a digest of our code that tells apart two builds of one version."""
    sources = [
        file
        for file in sorted(_PACKAGE.rglob("*.py"))
        if not set(_MEASURE_NOTHING) & set(file.relative_to(_PACKAGE).parts)
    ]
    libraries = [jar.name for jar in _runtime.jars()]  # Their names have their versions.
    digest = modules.combined([modules.digest_of([_jar("arknn"), *sources]), *libraries])
    return f"{__version__}+{digest[:12]}"


@cache
def describe() -> dict[str, str]:
    java_options = os.environ.get(GIVEN_OPTIONS_VARIABLE, "")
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
