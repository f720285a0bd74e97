"""Sets up a checkout (.venv, Gradle, jars), then works in it.

python3 scripts/dev.py run [ARGS]    python -m pymoa_arknn ARGS; by default, evaluate
python3 scripts/dev.py test [ARGS]   the Java tests, then pytest ARGS
python3 scripts/dev.py lint          ruff, mypy, google-java-format and Error Prone
python3 scripts/dev.py format        rewrite Python and Java sources in the house format

With WITH_FLINK=1 the flink extra, which is 315 MB, is installed and tested too.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

import gradle

VENV = gradle.ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
DEVELOPMENT_EXTRAS = "[test,lint,flink]" if os.environ.get("WITH_FLINK") else "[test,lint]"


def python(*arguments: str, cwd: Path | None = gradle.ROOT) -> None:
    status = subprocess.run([PYTHON, "-m", *arguments], cwd=cwd).returncode
    if status:
        sys.exit(status)


def install(extras: str = "") -> None:
    """Install the package for editing, unless this pyproject.toml is installed already."""
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True)
    wanted = (gradle.ROOT / "pyproject.toml").read_bytes()
    record = VENV / f"installed{extras}"
    if not record.exists() or record.read_bytes() != wanted:
        print("Installing into .venv; this takes a minute or two.", file=sys.stderr)
        python("pip", "install", "--quiet", "--editable", f".{extras}")
        record.write_bytes(wanted)


def main(command: str = "", *arguments: str) -> None:
    if command == "run":
        install()
        gradle.run("syncJars")
        python("pymoa_arknn", *(arguments or ["evaluate"]), cwd=None)
    elif command == "test":
        install(DEVELOPMENT_EXTRAS)
        gradle.run("syncJars", "test")
        python("pytest", *(arguments or ["--numprocesses=2"]))
    elif command == "lint":
        install(DEVELOPMENT_EXTRAS)
        gradle.run("syncJars", "lint")
        python("ruff", "check")
        python("ruff", "format", "--check")
        python("mypy")
    elif command == "format":
        install(DEVELOPMENT_EXTRAS)
        gradle.run("format")
        python("ruff", "format")
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main(*sys.argv[1:])
