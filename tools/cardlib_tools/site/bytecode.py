"""Compiling the browser's modules ahead, or the kernel of every notebook would compile them afresh.

Bytecode suits one version of Python, so the site's own Pyodide makes it, under Node.js.
"""

import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

from cardlib_tools.files import sha256, write
from cardlib_tools.site.downloads import cache_folder

Bytecode = Mapping[str, tuple[str, bytes]]  # by a source's name in its zip: a name and a .pyc

_RUN = """
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";
try {
  const pyodide = await loadPyodide({ indexURL: process.cwd() });
  await pyodide.loadPackage(Object.keys(pyodide.lockfile.packages));
  pyodide.runPython(readFileSync("compiling.py", "utf8"));
  writeFileSync("bytecode.zip", pyodide.FS.readFile("/bytecode.zip"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
"""


class CannotCompile(Exception):
    """The message says why."""


def compile_runtime(runtime: Mapping[str, bytes]) -> Bytecode:
    """`runtime` is the files of static/pyodide. The result is kept for the next build."""
    program = Path(__file__).with_name("compiling.py").read_bytes()
    files = {**runtime, "compiling.py": program, "run.mjs": _RUN.encode()}
    kept = cache_folder() / "bytecode" / f"{sha256(b''.join(files.values()))}.zip"
    if not zipfile.is_zipfile(kept):
        write(kept, _run_in_node(files))
    with zipfile.ZipFile(kept) as archive:
        names = {entry: entry.split(":") for entry in archive.namelist()}
        return {source: (name, archive.read(entry)) for entry, (source, name) in names.items()}


def _run_in_node(files: Mapping[str, bytes]) -> bytes:
    if not (node := shutil.which("node")):
        raise CannotCompile("Node.js was not found")
    with tempfile.TemporaryDirectory() as folder:
        for name, data in files.items():
            write(Path(folder, name), data)
        done = subprocess.run([node, "run.mjs"], cwd=folder, capture_output=True, errors="replace")
        if done.returncode:
            said = "".join(done.stderr.strip().splitlines()[-1:])
            raise CannotCompile(f"Node.js failed with {said[:200]!r}")
        return Path(folder, "bytecode.zip").read_bytes()
