"""Imports go down the layers only, and nothing uses the shared random generator."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).resolve().parent.parent / "cardlib"
CORE, ANALYSIS, VIEWS, TOOLS = range(4)
LAYER = {
    **dict.fromkeys(["fairness", "strategy", "fast", "dealer", "numpy", "tqdm"], ANALYSIS),
    **dict.fromkeys(["_limits", "psutil"], ANALYSIS),
    **dict.fromkeys(
        ["panels", "plots", "ipywidgets", "anywidget", "traitlets", "matplotlib"], VIEWS
    ),
    "course": TOOLS,
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "relative imports would hide from this test"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def layer(name):
    top, second, *_ = [*name.split("."), ""]
    if top == "cardlib":
        return LAYER.get(second, CORE)
    return CORE if top in sys.stdlib_module_names else LAYER.get(top, TOOLS)


@pytest.mark.parametrize("path", sorted(PACKAGE.rglob("*.py")), ids=lambda path: path.stem)
def test_imports_go_down(path):
    own = layer(".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts))
    assert [name for name in imports(path) if layer(name) > own] == []


def test_importing_cardlib_loads_the_core_alone():
    code = "import sys; old = set(sys.modules); import cardlib; print(*set(sys.modules) - old)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "cardlib.deck" in loaded
    assert [name for name in loaded if layer(name) > CORE] == []


def test_nothing_draws_from_the_shared_generator():
    allowed = {"random", "random.Random", "random.SystemRandom"}
    for path in PACKAGE.rglob("*.py"):
        assert {name for name in imports(path) if name.split(".")[0] == "random"} <= allowed


def is_module(name):
    path = PACKAGE.parent.joinpath(*name.split("."))
    return path.is_dir() or path.with_suffix(".py").exists()


@pytest.mark.parametrize(
    "path",
    [path for path in sorted(PACKAGE.rglob("*.py")) if path.parent.name != "panels"],
    ids=lambda path: path.stem,
)
def test_no_module_reaches_for_the_underscore_of_another(path):
    used = [name for name in imports(path) if name.startswith("cardlib.")]
    modules = {name.rpartition(".")[2]: name for name in used if is_module(name)}
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") in modules:
            used.append(f"{modules[node.value.id]}.{node.attr}")
    assert [
        name for name in used if re.search(r"\._[^_.][^.]*$", name) and not is_module(name)
    ] == []


def test_cards_do_not_import_pictures():
    for module in ("cards", "_drawing", "_svg"):
        assert not [name for name in imports(PACKAGE / f"{module}.py") if "pictures" in name]
