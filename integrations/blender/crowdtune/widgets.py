"""Text and values as the panels show them."""

import math
import textwrap

import bpy

from .ranges import traits_of
from .targets import Target, Value

CHARACTER_PX = 6.2
MARGINS_PX = 70
USUAL_WIDTH_PX = 280
FEWEST_CHARACTERS = 16


def _characters() -> int:
    """About how many fit across the panel, in a box and after an icon."""
    region = bpy.context.region
    width = region.width / bpy.context.preferences.system.ui_scale if region else USUAL_WIDTH_PX
    return max(FEWEST_CHARACTERS, int((width - MARGINS_PX) / CHARACTER_PX))


def paragraph(layout: bpy.types.UILayout, text: str, icon: str = "NONE") -> None:
    """A label that wraps, which Blender's own do not."""
    column = layout.column(align=True)
    column.scale_y = 0.8
    lines = textwrap.wrap(text, _characters(), break_on_hyphens=False)
    for number, line in enumerate(lines):
        column.label(text=line, icon="BLANK1" if number and icon != "NONE" else icon, translate=False)


def warning(layout: bpy.types.UILayout, text: str) -> None:
    paragraph(layout.box(), text, "ERROR")


def shown(target: Target | None, value: Value) -> str:
    """A parameter's value in the study. Without its property, an angle cannot be told from a number."""
    if isinstance(value, bool):
        return "On" if value else "Off"
    if isinstance(value, str):
        return value
    if target and traits_of(target).is_angle:
        return f"{math.degrees(value):.1f}°"
    is_whole = (target and target.kind == "integer") or abs(value) >= 100
    return str(round(value)) if is_whole else f"{value:.3g}"


def pair(layout: bpy.types.UILayout, name: str, value: str, icon: str = "NONE") -> None:
    """A long name loses its first words, since the last ones tell it from its neighbours."""
    words, room = name.split(), _characters() - len(value)
    while len(name) > room and len(words) > 1:
        words.pop(0)
        name = f"…{' '.join(words)}"
    row = layout.row(align=True)
    row.label(text=name, icon=icon, translate=False)
    right = row.row()
    right.alignment = "RIGHT"
    right.label(text=value, translate=False)
