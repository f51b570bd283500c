"""Writing files safely, and the error that every command reports in one line."""

import hashlib
import io
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path


class CourseError(ValueError):
    """An error that the user can fix. It is shown without a traceback."""


def write(path: Path, content: bytes | str) -> None:
    """Write a file atomically: if that is interrupted, the old file stays as it was."""
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    unfinished = path.with_name(f".{path.name}.unfinished")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished.write_bytes(data)
        os.replace(unfinished, path)
    except PermissionError:
        raise CourseError(f"Cannot write {path}. Is it open in another program?") from None
    except OSError as error:
        raise CourseError(f"Cannot write {path}: {error.strerror}.") from None
    except UnicodeError:
        raise CourseError(f"Cannot write {path} in this locale. Set PYTHONUTF8=1.") from None
    finally:
        with suppress(OSError, UnicodeError):
            unfinished.unlink()


def require_new_folder(folder: Path) -> None:
    names = {item.name for item in folder.iterdir()} if folder.is_dir() else set()
    if names - {".git", ".DS_Store"} or folder.is_file():
        raise CourseError(f"{folder} already holds files, so nothing was written. Name a new one.")


def write_new_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """Fill a folder that is new or empty. If that fails, leave nothing behind."""
    require_new_folder(folder)
    try:
        for name, data in files.items():
            write(folder / name, data)
    except BaseException:
        import shutil

        for top in {folder / name.split("/")[0] for name in files}:
            if top.is_dir():
                shutil.rmtree(top)
            else:
                top.unlink(missing_ok=True)
        raise


def zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    """Return a zip with no dates, so that it is reproducible. Scripts are marked executable."""
    import zipfile  # imported late, so that workers start faster

    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files:
            member = zipfile.ZipInfo(name)
            member.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def walk(folder: Path) -> Iterator[Path]:
    """Yield the files below a folder, without caches and hidden files."""
    if not folder.is_dir():
        return
    for path in sorted(folder.iterdir()):
        if not path.name.startswith(".") and path.name != "__pycache__":
            yield from walk(path) if path.is_dir() else [path]
