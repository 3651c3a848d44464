"""The studies begun on this computer. Each has a folder with a copy of the scene and a record.

They are kept outside the .blend so that undo, a crash or an unsaved file cannot lose one.
"""

import dataclasses
import functools
import json
import shutil
from dataclasses import dataclass
from pathlib import Path

import bpy

from .api import Json
from .record import write_record
from .targets import Address, Value


@dataclass
class Run:
    folder: Path
    request: Json  # the body that creates the study
    scene: str
    size: int
    samples: int
    places: dict[str, tuple[Address, int]]  # each parameter's property and component
    title: str
    choices: dict[str, dict[str, str]] = dataclasses.field(default_factory=dict)  # identifiers, by their text
    study: str = ""  # its id, once the server has it
    created_at: str = ""  # tells it from a study of that id on another server

    @property
    def token(self) -> str:
        return self.folder.name

    @property
    def copy(self) -> Path:
        return self.folder / "scene.blend"

    @property
    def record(self) -> Path:
        return self.folder / "run.json"

    def in_blender(self, name: str, value: Value) -> Value:
        """What to set a property to, for a parameter's value in the study."""
        return self.choices[name][value] if isinstance(value, str) else value

    def save(self) -> None:
        record = dataclasses.asdict(self)
        del record["folder"]
        write_record(self.record, record)


def load(folder: Path) -> Run:
    record = json.loads((folder / "run.json").read_text(encoding="utf-8"))
    places = {name: (Address(**address), index) for name, (address, index) in record.pop("places").items()}
    return Run(folder=folder, places=places, **record)


def home() -> Path:
    package = str(__package__)
    if package.startswith("bl_ext."):
        return Path(bpy.utils.extension_path_user(package, path="studies", create=True))
    return Path(bpy.utils.user_resource("DATAFILES", path="crowdtune", create=True))


@functools.cache
def known() -> dict[str, Run]:
    """Every run by its token, oldest first. The disk is read once, since panels ask at each redraw."""
    found = {}
    for record in sorted(home().glob("*/run.json")):
        try:
            found[record.parent.name] = load(record.parent)
        except (OSError, ValueError, TypeError, KeyError) as error:
            print(f"Crowdtune: passing over {record}, which cannot be read: {error}")
    return found


def find(token: str) -> Run | None:
    return known().get(token)


def delete(run: Run) -> None:
    known().pop(run.token, None)
    shutil.rmtree(run.folder, ignore_errors=True)
