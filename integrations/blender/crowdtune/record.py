"""A run's record on disk, which the designer's Blender and the helper process both write."""

import json
from pathlib import Path

from .api import Json


def write_record(path: Path, record: Json) -> None:
    draft = path.with_suffix(".tmp")
    draft.write_text(json.dumps(record), encoding="utf-8")
    draft.replace(path)
