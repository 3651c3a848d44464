"""Finds, reads and sets one value of a .blend. Paths go through Blender's path_resolve, never eval."""

import re
from dataclasses import dataclass
from typing import Any, Literal

import bpy

from .problem import Problem

Value = float | bool | str  # an enum's is the identifier of its item
Kind = Literal["real", "integer", "switch", "category"]  # as the server calls them

_CUSTOM = re.compile(r'(.*)\["((?:[^"\\]|\\.)*)"\]', re.DOTALL)
_TREE_OWNERS = ("materials", "worlds", "lights", "scenes", "textures", "linestyles")
_UNRENDERED = ("screens", "window_managers", "workspaces", "brushes", "palettes")
_GONE = "It has been renamed or deleted."


@dataclass(frozen=True)
class Address:
    """A property, in a form that means the same in a saved copy of the file.

    It names its data-block. A pointer would count as a user, and Blender would treat the data as shared.
    """

    collection: str  # of bpy.data
    block: str
    path: str

    def find_block(self) -> bpy.types.ID:
        is_known = self.collection in bpy.data.bl_rna.properties
        blocks = getattr(bpy.data, self.collection) if is_known else None
        is_collection = isinstance(blocks, bpy.types.bpy_prop_collection)
        block: bpy.types.ID | None = blocks.get((self.block, None)) if blocks and is_collection else None
        if block is None:
            raise Problem(_GONE)
        return block


def _address_of(block: bpy.types.ID, path: str) -> Address:
    for collection in bpy.data.bl_rna.properties:
        if collection.type == "COLLECTION" and collection.identifier not in _UNRENDERED:
            kind = getattr(bpy.types, collection.fixed_type.identifier, ())
            if isinstance(block, kind):
                return Address(collection.identifier, block.name, path)
    raise Problem("It is not part of what is rendered.")


def locate(struct: bpy.types.bpy_struct, name: str) -> Address:
    """The address of a built-in or custom property of any part of a data-block."""
    block = struct.id_data
    if block is None:
        raise Problem("It is not part of what is rendered.")
    if block.library:
        raise Problem("It is linked from another file, so it cannot be changed here.")
    try:
        if name in struct.bl_rna.properties:
            path = struct.path_from_id(name)
        else:
            path = (
                f'{"" if struct == block else struct.path_from_id()}["{bpy.utils.escape_identifier(name)}"]'
            )
    except ValueError:
        raise Problem("Blender has no path to it.") from None
    if not block.is_embedded_data:
        return _address_of(block, path)
    # A material's or world's node tree is not in bpy.data: it is reached through its owner.
    for collection in _TREE_OWNERS:
        for owner in getattr(bpy.data, collection):
            if getattr(owner, "node_tree", None) == block:
                return _address_of(owner, f"node_tree.{path}")
    raise Problem("Blender has no path to it.")


def _kind_of(value: object) -> Kind:
    if isinstance(value, bool):
        return "switch"
    if isinstance(value, int | float):
        return "integer" if isinstance(value, int) else "real"
    raise Problem("It is not a number, a vector, a colour, a checkbox or a list of options.")


class Target:
    """An editable value or vector of values. Hold it no longer than one operator: undo invalidates it."""

    def __init__(self, address: Address) -> None:
        block, path = address.find_block(), address.path
        self.block, self.path = block, path
        custom = _CUSTOM.fullmatch(path)
        if custom:
            parent, self.name = custom[1], bpy.utils.unescape_identifier(custom[2])
        else:
            parent, _, self.name = path.rpartition(".")
        try:
            self.struct: Any = block.path_resolve(parent) if parent else block
            self.definition: Any = None if custom else self.struct.bl_rna.properties[self.name]
            value = self._whole()
        except (ValueError, KeyError, AttributeError, TypeError):
            raise Problem(_GONE) from None
        is_enum = self.definition and self.definition.type == "ENUM" and not self.definition.is_enum_flag
        is_vector = hasattr(value, "__len__") and hasattr(value, "__setitem__") and not hasattr(value, "keys")
        self.size = len(value) if is_vector else 0  # 0 for a single value
        self.kind: Kind = "category" if is_enum else _kind_of(value[0] if self.size else value)
        if self.definition and self.struct.is_property_readonly(self.name):
            raise Problem("It is read-only.")

    def _whole(self) -> Any:
        return getattr(self.struct, self.name) if self.definition else self.struct[self.name]

    @property
    def has_range(self) -> bool:
        return self.kind in ("real", "integer")

    def options(self) -> dict[str, str]:
        """An enum's names by identifier. It cannot be called while a panel is drawn.

        Some enums, such as the view transform, work their items out when asked. Python learns those only
        from the refusal of an item that does not exist.
        """
        listed = ""
        try:
            setattr(self.struct, self.name, "?")
        except TypeError as refusal:
            listed = str(refusal).partition(" not found in ('")[2].removesuffix("')")
        name_of = bpy.types.UILayout.enum_item_name
        return {one: name_of(self.struct, self.name, one) or one for one in listed.split("', '") if one}

    def get(self, index: int) -> Value:
        """`index` is -1 for a single value. An integer property gives an int."""
        if not (0 <= index < self.size if self.size else index == -1):
            raise Problem("It has no such component.")
        value: Value = self._whole()[index] if self.size else self._whole()
        return value

    def set(self, index: int, value: Value) -> None:
        if isinstance(self.get(index), str) != isinstance(value, str):
            raise Problem("It has become another kind of property.")
        if not isinstance(value, str):
            value = {"real": float(value), "integer": round(value), "switch": bool(value)}[self.kind]
        if self.size:
            self._whole()[index] = value
        elif self.definition:
            try:
                setattr(self.struct, self.name, value)
            except TypeError:
                raise Problem(f"It does not offer {value} now.") from None
        else:
            self.struct[self.name] = value
        if not self.definition:
            # Blender does not notice a custom property's change by itself.
            self.struct.id_data.update_tag()

    def require_still(self, index: int) -> None:
        """Refuses a component with a driver or keyframes, which would override every design."""
        holder = self.struct.id_data
        animation = getattr(holder, "animation_data", None)
        if not animation:
            return
        path = self.path if holder == self.block else self.path.removeprefix("node_tree.")
        curves = [*animation.drivers, *getattr(animation.action, "fcurves", ())]
        if any(c.data_path == path and c.array_index == max(index, 0) and not c.mute for c in curves):
            raise Problem("It has keyframes or a driver, which would override every design.")
