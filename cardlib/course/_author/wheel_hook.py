"""A Hatch build hook that puts the course inside the wheel, as cardlib/course/_shipped."""

from pathlib import Path
from typing import Any

# What `cardlib release` copies besides the course and the package.
PROJECT_FILES = (
    ".jupyter",
    "LICENSE",
    "environment.yml",
    "jupyter-config",
    "pyproject.toml",
    "requirements-web.txt",
    "requirements.txt",
    "start.py",
)


def get_build_hook() -> type:
    from hatchling.builders.hooks.plugin.interface import BuildHookInterface

    class ShipCourse(BuildHookInterface):  # type: ignore[type-arg]
        def initialize(self, version: str, build_data: dict[str, Any]) -> None:
            if version == "editable":
                return  # an editable install reads the checkout's own files
            root = Path(self.root)
            for top in ("notebooks", "exercises", *PROJECT_FILES):
                for path in [root / top, *(root / top).rglob("*")]:
                    name = path.relative_to(root).as_posix()
                    private = name.startswith("exercises/hidden/") or "/." in name
                    if path.is_file() and not private and "__pycache__" not in name:
                        build_data["force_include"][str(path)] = f"cardlib/course/_shipped/{name}"

    return ShipCourse
