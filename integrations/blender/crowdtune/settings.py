# mypy: disable-error-code="valid-type"
"""What a scene remembers of its study. This is saved in the .blend, so it holds no address and no key."""

import bpy

from .targets import Address, Target

MOST_PARAMETERS = 200
MOST_CHOICES = 32


def _as_angle(name: str, label: str) -> object:
    """Shows a number of radians in the scene's own angle units."""
    return bpy.props.FloatProperty(
        name=label,
        subtype="ANGLE",
        get=lambda row: getattr(row, name),
        set=lambda row, value: setattr(row, name, value),
        options=set(),
    )


def _as_whole(name: str, label: str) -> object:
    return bpy.props.IntProperty(
        name=label,
        get=lambda row: round(getattr(row, name)),
        set=lambda row, value: setattr(row, name, value),
        options=set(),
    )


class Choice(bpy.types.PropertyGroup):
    """One item of an enum. Its `name` is the choice's text in the study."""

    identifier: bpy.props.StringProperty()
    is_tried: bpy.props.BoolProperty(name="Try", description="Show people this option", options=set())


class Parameter(bpy.types.PropertyGroup):
    """One value to tune. Its `name` is the parameter's name in the study."""

    collection: bpy.props.StringProperty()
    block: bpy.props.StringProperty()
    path: bpy.props.StringProperty()
    index: bpy.props.IntProperty(default=-1)
    low: bpy.props.FloatProperty(name="From", description="The least value to try", options=set())
    high: bpy.props.FloatProperty(name="To", description="The greatest value to try", options=set())
    low_angle: _as_angle("low", "From")
    high_angle: _as_angle("high", "To")
    low_whole: _as_whole("low", "From")
    high_whole: _as_whole("high", "To")
    is_log: bpy.props.BoolProperty(
        name="Logarithmic", description="Treat halving and doubling as equal steps", options=set()
    )
    choices: bpy.props.CollectionProperty(type=Choice)

    def tried(self) -> dict[str, str]:
        """The identifiers of the choices that take part, by their text."""
        return {choice.name: choice.identifier for choice in self.choices if choice.is_tried}

    def address(self) -> Address:
        return Address(self.collection, self.block, self.path)

    def target(self) -> Target:
        return Target(self.address())


class Settings(bpy.types.PropertyGroup):
    parameters: bpy.props.CollectionProperty(type=Parameter)
    selected: bpy.props.IntProperty(name="Property", options=set())
    goal: bpy.props.StringProperty(
        name="Goal", description="What people should look for, such as: a warm, calm evening", maxlen=1000
    )
    crowd: bpy.props.EnumProperty(
        name="Who Answers",
        items=[
            ("me", "Me", "You answer, in your browser"),
            ("link", "Link", "Anyone you send the link to answers"),
            ("rehearsal", "Rehearsal", "A simulated crowd answers. It cannot see: its result means nothing"),
        ],
        options=set(),
    )
    budget: bpy.props.IntProperty(
        name="Answers", description="How many to collect", default=105, min=1, max=1_000_000, options=set()
    )
    size: bpy.props.IntProperty(
        name="Size",
        description="The longer side of a frame",
        subtype="PIXEL",
        default=640,
        min=16,
        max=1600,
        options=set(),
    )
    samples: bpy.props.IntProperty(
        name="Samples", description="The most for Cycles or Eevee to take", default=16, min=1, options=set()
    )
    stops: bpy.props.IntProperty(
        name="Slider Stops",
        description="How many frames to render for each question",
        default=17,
        min=3,
        max=64,
        options=set(),
    )
    run: bpy.props.StringProperty(description="Which of this computer's studies the panel shows")
