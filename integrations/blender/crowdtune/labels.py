"""Names a property as the designer knows it."""

import bpy

from .ranges import traits_of
from .targets import Target

_AXES = {"COLOR": "RGBA", "COLOR_GAMMA": "RGBA", "QUATERNION": "WXYZ", "AXISANGLE": "WXYZ"}


def component(target: Target, index: int) -> str:
    letters = _AXES.get(traits_of(target).subtype, "XYZW")
    return letters[index] if target.size <= len(letters) else str(index + 1)


def _words(target: Target) -> list[str]:
    struct = target.struct
    if isinstance(struct, bpy.types.NodeSocket):
        return [struct.node.label, struct.name]
    if isinstance(struct, bpy.types.ShapeKey) and target.name == "value":
        return [struct.name]
    part = "" if struct == target.block else getattr(struct, "name", "")
    if target.definition:
        return [part, target.definition.name]
    return [part, _group_input(struct, target.name) or target.name]


def _group_input(struct: bpy.types.bpy_struct, identifier: str) -> str:
    """A Geometry Nodes modifier keeps its inputs under identifiers such as Input_2."""
    group = getattr(struct, "node_group", None)
    inputs = (
        group.interface.items_tree if group and hasattr(group, "interface") else getattr(group, "inputs", ())
    )
    return next((one.name for one in inputs if getattr(one, "identifier", "") == identifier), "")


def label(target: Target, index: int) -> str:
    owner = target.block.user if isinstance(target.block, bpy.types.Key) else target.block
    axis = component(target, index) if target.size else ""
    return " ".join(filter(None, [owner.name, *_words(target), axis]))
