"""Build the reading edition alone, with no live half: python tools/build_site.py [OUT]"""

import sys
from pathlib import Path

import cardlib.course  # noqa: F401  it tells the tools what they run
from cardlib_tools.site.reading import build_reading

ROOT = Path(__file__).resolve().parent.parent

if __name__ == "__main__":
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "site"
    paths = [*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("notebooks/*.md")]
    paths += ROOT.glob("exercises/*.ipynb")
    files = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}
    if warnings := build_reading(folder, files, live=False):
        sys.exit(warnings)
    print(f"Open {folder / 'index.html'}")
