"""Finds a Java runtime and says how to launch it. Starts no JVM in this process."""

import atexit
import os
import re
import shlex
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .errors import JavaError

OLDEST_JAVA = 17
OPTIONS_VARIABLE = "PYMOA_ARKNN_JAVA_OPTIONS"

_JARS = Path(__file__).parent / "_jars"
_VECTOR_MODULE = "jdk.incubator.vector"
_HUGE_PAGES = Path("/sys/kernel/mm/transparent_hugepage/enabled")
_HOW_TO_INSTALL = (
    f"Install Java {OLDEST_JAVA} or later (for example from https://adoptium.net, or with "
    "'apt install default-jre'), then put it on PATH or set JAVA_HOME."
)


class Runtime(NamedTuple):
    home: Path
    version: str
    modules: frozenset[str]

    @property
    def launcher(self) -> str:
        return str(self.home / "bin" / "java")

    @property
    def library(self) -> str:
        for place in ("lib/server/libjvm.so", "lib/server/libjvm.dylib", "bin/server/jvm.dll"):
            if (self.home / place).exists():
                return str(self.home / place)
        raise JavaError(f"The Java in {self.home} has no server JVM. {_HOW_TO_INSTALL}")


@cache
def find() -> Runtime:
    """The runtime in JAVA_HOME or, without that, the one on PATH."""
    home = _home()
    release = home / "release"
    facts = dict(re.findall(r'(\w+)="(.*)"', release.read_text())) if release.exists() else {}
    version = facts.get("JAVA_VERSION", "")
    if not version:
        raise JavaError(f"{home} holds no Java {OLDEST_JAVA} or later. {_HOW_TO_INSTALL}")
    if int(re.split(r"\D", version)[0]) < OLDEST_JAVA:
        raise JavaError(f"The Java in {home} is version {version}. {_HOW_TO_INSTALL}")
    return Runtime(home, version, frozenset(facts.get("MODULES", "").split()))


def _home() -> Path:
    given = os.environ.get("JAVA_HOME")
    if given and Path(given, "release").exists():
        return Path(given)
    java = shutil.which("java", path=Path(given, "bin") if given else None)
    if java:
        home = Path(java).resolve().parent.parent
        if (home / "release").exists():
            return home
        # macOS, Homebrew, Windows installers and version managers put a stub before the runtime.
        settings = subprocess.run([java, "-XshowSettings:properties"], capture_output=True)
        if found := re.search(rb"java\.home = (.*\S)", settings.stderr):
            return Path(os.fsdecode(found[1]))
    if given:
        return Path(given)
    raise JavaError(f"Java was not found. {_HOW_TO_INSTALL}")


def jars() -> list[Path]:
    """Our jar, MOA and MOA's dependencies."""
    # The two that a start needs come first, so that the JVM need not open the others.
    first = [*_JARS.glob("arknn*.jar"), *_JARS.glob("moa*.jar")]
    found = first + sorted(set(_JARS.glob("*.jar")) - set(first))
    if not found:
        raise JavaError("The jars have not been built. Run 'pip install .' in the checkout.")
    return found


def classpath() -> str:
    """What ``java -cp`` needs to run MOA with our learners."""
    return os.pathsep.join(map(str, jars()))


def search_path() -> list[str]:
    """Our jars, then whatever the user has put on CLASSPATH, such as other MOA learners."""
    extra = filter(None, os.environ.get("CLASSPATH", "").split(os.pathsep))
    return [*map(str, jars()), *extra]


def options() -> list[str]:
    """The JVM's flags. The user's come last, so that they win."""
    runtime = find()
    flags = ["--enable-native-access=ALL-UNNAMED"]
    # Naming a module that the runtime lacks would end the process without an exception.
    if _VECTOR_MODULE in runtime.modules:
        flags.append(f"--add-modules={_VECTOR_MODULE}")
        # Inlined into a large caller, a kernel can outgrow the compiler and box its vectors.
        flags += ["-XX:CompileCommand=quiet", "-XX:CompileCommand=dontinline,arknn.simd.Vector*::*"]
    # A large model is read all over, and small pages would add a fifth to its time.
    if _HUGE_PAGES.exists() and "[madvise]" in _HUGE_PAGES.read_text():
        flags.append("-XX:+UseTransparentHugePages")
    if "java.instrument" in runtime.modules:
        flags.append(f"-javaagent:{_size_agent()}")
        # The agent silently skips the fields of closed packages.
        packages = ("lang", "nio", "util", "util.concurrent", "util.concurrent.atomic")
        flags += [f"--add-opens=java.base/java.{package}=ALL-UNNAMED" for package in packages]
    return flags + shlex.split(os.environ.get(OPTIONS_VARIABLE, ""), posix=os.name != "nt")


@cache
def _size_agent() -> Path:
    """The jar by which MOA's tasks measure MOA's learners."""
    jar = next(jar for jar in jars() if jar.name.startswith("sizeofag"))
    if "=" not in str(jar):
        return jar
    # Java takes whatever follows an = in an agent's path for the agent's options.
    folder = tempfile.mkdtemp(prefix="pymoa_arknn")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(shutil.copy(jar, folder))


def command(main_class: str, *arguments: str) -> list[str]:
    """The command line that runs a class of ours or of MOA's in a child process."""
    path = os.pathsep.join(search_path())
    return [find().launcher, *options(), "-cp", path, main_class, *arguments]
