"""Replaces a file only once its successor is complete."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing_file(path: Path) -> Iterator[Path]:
    """A path to write to, whose file takes the place of `path` if the block succeeds."""
    target = path.resolve()
    draft = target.with_name(target.name + ".partial.tmp")
    try:
        yield draft
        replace_file(target, by=draft)
    finally:
        draft.unlink(missing_ok=True)


def replace_file(path: Path, *, by: Path) -> None:
    """Keeps the old file's permissions, and a link to it."""
    if path.exists():
        shutil.copymode(path, by)
    by.replace(path.resolve())
