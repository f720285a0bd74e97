"""The package's imports point one way."""

import ast
from pathlib import Path

import pytest

import pymoa_arknn

PACKAGE = Path(pymoa_arknn.__file__).parent
JAVA_LOOKUPS = ("java_class", "_jvm.proxy", "_load", "JClass")
LAYERS = [  # Lowest first.
    *("_version", "errors", "_files", "_csv", "_runtime", "_boot", "_jvm", "_bridge", "_storage"),
    *("_protocol", "_record", "_run", "outside"),
    *(
        "tasks",
        "data",
        "learners",
        "plots",
        "results",
        "evaluation",
        "scoring",
        "splicing",
        "study",
        "service",
        "flink",
        "cli",
        "__main__",
    ),
]


def imports(path):
    """The top-level modules that a file imports, ours as '.name'."""
    depth = len(path.relative_to(PACKAGE).parts)
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level in (0, depth):
            names = [node.module] if node.module else [alias.name for alias in node.names]
            yield from ("." * bool(node.level) + name.split(".")[0] for name in names)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_those_below_it(layer):
    files = [*PACKAGE.glob(f"{layer}.py"), *PACKAGE.glob(f"{layer}/**/*.py")]
    used = {name for path in files for name in imports(path)}
    assert files
    assert {name[1:] for name in used if name[0] == "."} <= set(LAYERS[: LAYERS.index(layer)])
    assert "jpype" not in used or layer in ("_boot", "_jvm")
    if layer not in ("_jvm", "_bridge"):
        code = "".join(path.read_text("utf-8") for path in files)
        assert "_jvm.java_class(" not in code
        assert "_jvm.proxy(" not in code


def test_python_names_no_java_class_of_ours_or_moas_outside_the_bridge():
    """The one exception is the error that ``_jvm`` translates, which every layer throws."""
    named = {
        node.value
        for path in PACKAGE.rglob("*.py")
        for call in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(call, ast.Call) and ast.unparse(call.func).endswith(JAVA_LOOKUPS)
        for node in ast.walk(call.args[0])
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    }
    assert "arknn.bridge.ModelFile$OpenFile" in named
    outside = {
        name for name in named if not name.startswith(("arknn.bridge.", "java.", "org.jpype."))
    }
    assert outside == {"arknn.data.BadInputException"}
