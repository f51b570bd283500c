"""Binder reads environment.yml and pip reads pyproject.toml, so the two must agree."""

import tomllib
from pathlib import Path

import yaml
from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parent.parent


def test_binder_gets_every_dependency_at_the_same_lowest_version():
    conda = yaml.safe_load((ROOT / "environment.yml").read_bytes())["dependencies"]
    binder = {entry.replace("-base", "") for entry in conda if isinstance(entry, str)}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    wanted = {*map(Requirement, project["project"]["dependencies"])}
    extra = {"python=3.12", "pip", "nbval>=0.11"}
    assert {*map(Requirement, binder - extra)} == wanted
