"""Suggests how far to let a number move from where the designer left it."""

import math
from dataclasses import dataclass

import bpy

from .targets import Target

COLOUR_REACH = 0.35
ANGLE_REACH = math.radians(30)
WIDEST_FRACTION = 2  # the widest slider that is tried from end to end
ZERO_REACH = 2  # for a number at 0 that can go either way, such as an exposure in stops


@dataclass(frozen=True)
class Traits:
    """What Blender says about a property: its kind, the ends of its slider, and the ends of what it takes."""

    subtype: str
    soft: tuple[float, float]
    hard: tuple[float, float]

    @property
    def is_colour(self) -> bool:
        return self.subtype in ("COLOR", "COLOR_GAMMA")

    @property
    def is_angle(self) -> bool:
        return self.subtype in ("ANGLE", "EULER")


@dataclass(frozen=True)
class Range:
    low: float
    high: float
    is_log: bool = False


def traits_of(target: Target) -> Traits:
    struct, given = target.struct, target.definition
    if isinstance(struct, bpy.types.ShapeKey) and target.name == "value":
        ends = (struct.slider_min, struct.slider_max)
        return Traits("FACTOR", ends, ends)
    if not target.has_range:
        return Traits(given.subtype if given else "NONE", (0, 1), (0, 1))
    if given:
        return Traits(given.subtype, (given.soft_min, given.soft_max), (given.hard_min, given.hard_max))
    custom = struct.id_properties_ui(target.name).as_dict()
    hard = (custom.get("min", -math.inf), custom.get("max", math.inf))
    soft = (max(custom.get("soft_min", -math.inf), hard[0]), min(custom.get("soft_max", math.inf), hard[1]))
    return Traits(custom.get("subtype", "NONE"), soft, hard)


def _stride(target: Target) -> float:
    """A move that is noticeable: a share of the thing's size, or of its distance from the origin."""
    distance = math.hypot(*(float(target.get(index)) for index in range(target.size)))
    size = max(target.struct.dimensions) if isinstance(target.struct, bpy.types.Object) else 0
    return size / 2 or distance / 4 or 1


def _reach(target: Target, traits: Traits, value: float) -> float | None:
    """How far to go on each side, or None for a quantity that is better halved and doubled."""
    least, most = traits.soft
    if target.kind == "integer":
        return max(2, abs(value) // 2)
    if traits.is_colour:
        return COLOUR_REACH * max(1, value)
    if traits.is_angle:
        return ANGLE_REACH
    if traits.subtype == "TRANSLATION":
        return _stride(target)
    if most - least <= WIDEST_FRACTION:
        return math.inf
    if traits.subtype == "FACTOR" and least < 0:
        return (most - least) / 10
    if value > 0:
        return None
    return max(abs(value) / 2, 1 if least >= 0 else ZERO_REACH)


def suggest(target: Target, index: int) -> Range:
    """A range that holds the current value, and stays on the property's slider if that value does."""
    traits, value = traits_of(target), float(target.get(index))
    least, most = min(traits.soft[0], value), max(traits.soft[1], value)
    reach = _reach(target, traits, value)
    if reach is not None:
        return Range(max(value - reach, least), min(value + reach, most))
    ratio = 4 if traits.subtype == "POWER" else 2
    return Range(max(value / ratio, least), min(value * ratio, most), is_log=True)
