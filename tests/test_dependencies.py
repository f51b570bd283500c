"""Binder reads environment.yml and pip reads pyproject.toml, so the two must agree."""

import re
import tomllib
from pathlib import Path

import yaml
from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parent.parent
LISTED = yaml.safe_load((ROOT / "environment.yml").read_bytes())["dependencies"]
CONDA = [entry for entry in LISTED if isinstance(entry, str)]


def test_each_line_is_a_name_and_a_version_as_conda_reads_none_of_pips_extras():
    assert [line for line in CONDA if not re.fullmatch(r"[a-z\d-]+(>?=[\d.]+)?", line)] == []


def test_binder_gets_every_dependency_at_the_same_lowest_version():
    binder = {entry.replace("-base", "").replace("python-", "") for entry in CONDA}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    wanted = {Requirement(line.partition(";")[0]) for line in project["project"]["dependencies"]}
    extra = {"python=3.12", "pip", "nbval>=0.11"}
    assert {*map(Requirement, binder - extra)} == wanted
