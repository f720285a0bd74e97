"""Every jar that the package ships has its notice and its licence text."""

import re
from pathlib import Path

import pymoa_arknn as pm

PACKAGE = Path(pm.__file__).parent
ROW = re.compile(r"^\| `[^:]+:([^:]+):([^`]+)` \| (\S+) \| http", re.MULTILINE)


def test_the_notices_list_exactly_the_shipped_jars():
    rows = ROW.findall((PACKAGE / "_licenses" / "NOTICES.md").read_text("utf-8"))
    shipped = {jar.name for jar in PACKAGE.glob("_jars/**/*.jar") if "arknn" not in jar.name}
    assert {f"{name}-{version}.jar" for name, version, _ in rows} == shipped
    texts = {text.stem for text in PACKAGE.glob("_licenses/*.txt")}
    assert {licence for _, _, licence in rows} - {"GPL-3.0"} == texts
