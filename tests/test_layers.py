"""Rules of the source that import-linter, which holds the layers, cannot see."""

import ast
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HOMES = {"cardlib": ROOT, "cardlib_tools": ROOT / "tools"}
TREES = {
    path: ast.parse(path.read_bytes())
    for package, home in HOMES.items()
    for path in sorted((home / package).rglob("*.py"))
}


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_importing_cardlib_loads_the_core_alone():
    code = "import sys; old = set(sys.modules); import cardlib; print(*set(sys.modules) - old)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    others = [name for name in loaded if name.split(".")[0] not in sys.stdlib_module_names]
    parts = {name.removeprefix("cardlib.").split(".")[0] for name in others}
    assert parts == {"cardlib", "_internal", "cards", "deck", "pictures", "shuffles"}


def test_a_first_hand_does_not_wait_for_numpy():
    code = "import sys; from cardlib import panels; panels.BlackjackTable(); print(*sys.modules)"
    assert "numpy" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()


def test_a_student_finds_no_private_file_among_those_to_read():
    assert [path.name for path in ROOT.glob("cardlib/_*.py")] == ["__init__.py"]


def test_python_is_patched_in_one_module():
    patch = re.compile(r"(sys|builtins|time|random|linecache)\.|.*\.__code__$")
    patching = {
        path.name
        for path, tree in TREES.items()
        for node in ast.walk(tree)
        if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
        if patch.match(ast.unparse(node))
    }
    assert patching == {"patching.py"}


def test_classes_share_a_name_only_if_they_are_one_idea():
    for home in HOMES:
        names = Counter(
            node.name
            for path, tree in TREES.items()
            if path.is_relative_to(HOMES[home] / home)
            for node in tree.body
            if isinstance(node, ast.ClassDef)
        )
        shared = {name for name in names if names[name] > 1}
        assert shared <= {"Category", "Chances", "Game", "Report", "Rules", "Score"}


def is_module(name):
    path = HOMES[name.split(".")[0]].joinpath(*name.split("."))
    return path.is_dir() or path.with_suffix(".py").exists()


def test_no_module_reaches_for_the_underscore_of_another():
    for path, tree in TREES.items():
        used = [name for name in imports(tree) if name.split(".")[0] in HOMES]
        modules = {name.rpartition(".")[2]: name for name in used if is_module(name)}
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") in modules:
                used.append(f"{modules[node.value.id]}.{node.attr}")
        private = [name for name in used if re.search(r"\._[^_.][^.]*$", name)]
        assert [name for name in private if not is_module(name)] == [], path


def test_every_module_of_the_tools_imports_with_no_host():
    script = (
        "import importlib, pkgutil, sys, cardlib_tools\n"
        "for module in pkgutil.walk_packages(cardlib_tools.__path__, 'cardlib_tools.'):\n"
        "    importlib.import_module(module.name)\n"
        "assert 'cardlib' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_no_folder_of_the_tools_has_more_than_16_modules():
    sizes = Counter(path.parent for path in (ROOT / "tools").rglob("*.py"))
    assert max(sizes.values()) <= 16, sizes.most_common(1)
