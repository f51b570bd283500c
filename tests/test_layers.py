"""Imports go down the layers only, and inside the course tools, down the floors."""

import ast
import re
import subprocess
import sys
from collections import Counter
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


FLOOR = {
    "_model": 0,
    "_diagnosis": 1,
    "_judge": 2,
    "_runner": 3,
    **dict.fromkeys(["_student", "_author", "_classroom", "checking"], 4),
}


def course_imports(folder):
    paths = sorted((PACKAGE / "course" / folder).rglob("*.py"))
    return [(path.name, name) for path in paths for name in imports(path)]


def test_every_folder_of_the_course_tools_has_a_floor():
    assert {path.parent.name for path in PACKAGE.glob("course/*/__init__.py")} == set(FLOOR)


@pytest.mark.parametrize("folder", FLOOR)
def test_a_floor_imports_only_those_below_it(folder):
    allowed = {folder, *(other for other in FLOOR if FLOOR[other] < FLOOR[folder])}
    ours = [(file, name) for file, name in course_imports(folder) if "cardlib.course." in name]
    assert [(file, name) for file, name in ours if name.split(".")[2] not in allowed] == []


@pytest.mark.parametrize("folder", ["_diagnosis", "_judge"])
def test_the_judge_knows_nothing_of_notebooks_or_processes(folder):
    unknown = re.compile(r"notebook|psutil|subprocess|threading")
    assert [found for found in course_imports(folder) if unknown.search(found[1])] == []


def test_pytest_is_confined_to_its_adapter():
    users = {file for file, name in course_imports("") if re.match(r"_?pytest\b", name)}
    assert users == {"pytest_adapter.py"}


def test_classes_share_a_name_only_if_they_are_one_idea():
    names = Counter(
        node.name
        for path in PACKAGE.rglob("*.py")
        for node in ast.parse(path.read_text(encoding="utf-8")).body
        if isinstance(node, ast.ClassDef)
    )
    assert {name for name in names if names[name] > 1} <= {"Category", "Game", "Rules", "Score"}


def is_module(name):
    path = PACKAGE.parent.joinpath(*name.split("."))
    return path.is_dir() or path.with_suffix(".py").exists()


@pytest.mark.parametrize(
    "path",
    sorted(PACKAGE.rglob("*.py")),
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
