"""Freeze what a browser stores of some work: python freeze_browser.py FOLDER VERSION

FOLDER/course is a site that the release built.
"""

import json
import lzma
import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.append(str(Path(__file__).parents[1]))
from lite import NO_OTHER_HOST, LiteLab, static_server  # noqa: E402

ANSWERS = {
    "exercises/04_the_off_by_one.ipynb": ("missing_orders", "4320"),
    "notebooks/06_odds.ipynb": ("three_spades", "11 / 850"),
}


def work(lab):
    cells = {}
    for path, (name, answer) in ANSWERS.items():
        lab.open(path)
        at = [cell["source"] for cell in lab.cells()].index(f"{name} = ...")
        lab.type_into(at, f"{name} = {answer}")
        for index in (1, at, at + 1):
            lab.run_cell(index)
        lab.save()
        lab.open(path)
        cells[path] = lab.cells()
    notes = {"type": "file", "format": "text", "content": "My notes ♠"}
    lab.page.evaluate("notes => jupyterapp.serviceManager.contents.save('notes.txt', notes)", notes)
    return cells


if __name__ == "__main__":
    folder, version = sys.argv[1:]
    with static_server(folder) as (address, _), sync_playwright() as playwright:
        program = shutil.which("chromium")
        context = playwright.chromium.launch(
            executable_path=program, args=NO_OTHER_HOST
        ).new_context()
        cells = work(LiteLab(context, f"{address}/course"))
        frozen = {"cells": cells, "storage": context.storage_state(indexed_db=True)}
    target = Path(__file__).with_name(f"{version}-browser.json.xz")
    target.write_bytes(lzma.compress(json.dumps(frozen).encode()))
