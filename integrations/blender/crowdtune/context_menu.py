# mypy: disable-error-code="valid-type"
"""Adds a property to the scene's study from its right-click menu."""

import dataclasses
import itertools
from collections.abc import Container

import bpy

from . import labels, ranges, runs
from .operators import Action
from .problem import Problem
from .settings import MOST_CHOICES, MOST_PARAMETERS, Parameter
from .targets import Address, Target, Value, locate

LONGEST_NAME = 90  # the server's limit, less room for a number
COLOUR_CHANNELS = 3


def _components(target: Target) -> list[int]:
    """What "all" means. A colour's alpha is left out, since most colours ignore theirs."""
    is_colour = ranges.traits_of(target).is_colour
    return list(range(min(target.size, COLOUR_CHANNELS) if is_colour else target.size)) or [-1]


def _unused_name(taken: Container[str], label: str) -> str:
    name = " ".join("".join(c if c.isprintable() else " " for c in label)[:LONGEST_NAME].split())
    names = itertools.chain([name], (f"{name} {number}" for number in itertools.count(2)))
    return next(one for one in names if one not in taken)


def _list_choices(row: Parameter, options: dict[str, str], current: Value) -> None:
    """As many as a study takes are ticked, the current one among them."""
    ticked = [current, *(one for one in options if one != current)][:MOST_CHOICES]
    for identifier, label in options.items():
        name = _unused_name(row.choices, label)
        choice = row.choices.add()
        choice.name, choice.identifier, choice.is_tried = name, identifier, identifier in ticked


class Add(Action):
    """Let people tune this"""

    bl_idname = "crowdtune.add"
    bl_label = "Add to Crowdtune Study"
    bl_options = {"UNDO", "INTERNAL"}

    collection: bpy.props.StringProperty()
    block: bpy.props.StringProperty()
    path: bpy.props.StringProperty()
    index: bpy.props.IntProperty(default=-1, description="The component, or -1 for all")

    def act(self, context: bpy.types.Context) -> None:
        settings = context.scene.crowdtune
        if runs.find(settings.run):
            raise Problem("This scene's study has begun. Press New Study in the Crowdtune panel first.")
        address = Address(self.collection, self.block, self.path)
        target = Target(address)
        taken = [row.index for row in settings.parameters if row.address() == address]
        wanted = _components(target) if self.index == -1 else [self.index]
        indices = [index for index in wanted if index not in taken]
        if not indices:
            raise Problem("It is in the study already.")
        if len(settings.parameters) + len(indices) > MOST_PARAMETERS:
            raise Problem(f"A study holds at most {MOST_PARAMETERS} values.")
        options = target.options() if target.kind == "category" else {}
        if target.kind == "category" and len(options) <= 1:
            raise Problem("It has no other option to try.")
        values = {index: target.get(index) for index in indices}
        for index in indices:
            target.require_still(index)
        for index, value in values.items():
            name = _unused_name(settings.parameters, labels.label(target, index))
            row = settings.parameters.add()
            row.name, row.index = name, index
            row.collection, row.block, row.path = dataclasses.astuple(address)
            _list_choices(row, options, value)
            if target.has_range:
                row.low, row.high, row.is_log = dataclasses.astuple(ranges.suggest(target, index))
        settings.selected = len(settings.parameters) - 1
        self.report({"INFO"}, "Added to the study in the 3D Viewport's sidebar, under Crowdtune")


def _clicked(context: bpy.types.Context) -> tuple[Address, Target] | None:
    """The property under the pointer, if it can be tuned."""
    struct, button = getattr(context, "button_pointer", None), getattr(context, "button_prop", None)
    if struct is None or button is None:
        return None
    try:
        address = locate(struct, button.identifier)
        if address.path.startswith("crowdtune."):
            return None
        return address, Target(address)
    except Problem:
        return None


def _offer(layout: bpy.types.UILayout, address: Address, index: int, **look: str) -> None:
    entry = layout.operator(Add.bl_idname, **look)
    for field, value in {**dataclasses.asdict(address), "index": index}.items():
        setattr(entry, field, value)


class Components(bpy.types.Menu):
    bl_idname = "CROWDTUNE_MT_components"
    bl_label = "Add Single to Crowdtune Study"

    def draw(self, context: bpy.types.Context) -> None:
        if clicked := _clicked(context):
            address, target = clicked
            for index in range(target.size):
                _offer(self.layout, address, index, text=labels.component(target, index))


def draw(menu: bpy.types.Menu, context: bpy.types.Context) -> None:
    if clicked := _clicked(context):
        address, target = clicked
        menu.layout.separator()
        text = "Add All to Crowdtune Study" if target.size else Add.bl_label
        _offer(menu.layout, address, -1, text=text, icon="COMMUNITY")
        if target.size:
            # The submenu is drawn later, when Blender no longer knows which button was clicked.
            for name in ("button_pointer", "button_prop"):
                menu.layout.context_pointer_set(name, getattr(context, name))
            menu.layout.menu(Components.bl_idname)


CLASSES = (Add, Components)
