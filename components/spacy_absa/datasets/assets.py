"""Checks downloaded corpora. `spacy project assets` exits 0 on a wrong or a missing file."""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import srsly

from ..errors import AbsaError

_FIX = "Check vars.data, and run `spacy project assets` again."


def check_assets(paths: Iterable[Path], project: Path) -> None:
    """Fails unless each file is there, with the checksum that a project.yml gives it, if any."""
    if not project.is_file():
        raise AbsaError(f"{project} does not exist. Name the project.yml that lists the assets.")
    described: Any = srsly.read_yaml(project)
    checksums = {
        (project.parent / asset["dest"]).resolve(): asset.get("checksum")
        for asset in described.get("assets", ())
    }
    for path in paths:
        if not path.is_file():
            raise AbsaError(f"{path} does not exist. {_FIX}")
        expected = checksums.get(path.resolve())
        if expected and hashlib.md5(path.read_bytes(), usedforsecurity=False).hexdigest() != expected:
            raise AbsaError(f"{path} does not have the checksum that {project} gives it. {_FIX}")
