"""A Hatch build hook that puts the course inside the wheel, as cardlib/course/_shipped."""

import hashlib
from pathlib import Path
from typing import Any

# What `cardlib release` copies besides the course and the package.
PROJECT_FILES = (
    ".github/workflows/pages.yml",
    ".jupyter",
    "LICENSE",
    "environment.yml",
    "jupyter-config",
    "pyproject.toml",
    "requirements-web.txt",
    "requirements.txt",
    "start.py",
)


def public_hidden_files(root: Path) -> list[Path]:
    """Our quizzes' hidden files, as we wrote them. One that an instructor has edited is private."""
    listing = (root / "tools/cardlib_tools/authoring/public.sha256").read_text(encoding="utf-8")
    return [
        root / name
        for digest, name in map(str.split, listing.splitlines())
        if (root / name).is_file()
        if hashlib.sha256((root / name).read_bytes()).hexdigest() == digest
    ]


def get_build_hook() -> type:
    from hatchling.builders.hooks.plugin.interface import BuildHookInterface

    class ShipCourse(BuildHookInterface):  # type: ignore[type-arg]
        def initialize(self, version: str, build_data: dict[str, Any]) -> None:
            if version == "editable":
                return  # an editable install reads the checkout's own files
            root, is_wheel = Path(self.root), self.target_name == "wheel"
            # An sdist has the course at its top already.
            shipped = ("notebooks", "exercises", *PROJECT_FILES) if is_wheel else ()
            tops = [root / top for top in shipped]
            public = public_hidden_files(root)
            for path in [*tops, *(path for top in tops for path in top.rglob("*")), *public]:
                name = path.relative_to(root).as_posix()
                private = name.startswith("exercises/hidden/") and path not in public
                if path.is_file() and not (private or "/." in name or "__pycache__" in name):
                    place = f"cardlib/course/_shipped/{name}" if is_wheel else name
                    build_data["force_include"][str(path)] = place

    return ShipCourse
