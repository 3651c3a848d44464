"""Plays the designer in Blender. Each line of input names a function here, and gets a line in reply."""

import importlib
import json
import os
import select
import sys
import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from unittest import mock

import bpy

TICK_S = 0.005

commands: dict[str, Callable[..., object]] = {}
paintings: list[list[str]] = []
stall = SimpleNamespace(last=time.perf_counter(), longest=0.0)


def command(function: Callable[..., object]) -> Callable[..., object]:
    commands[function.__name__] = function
    return function


def addon(module: str) -> Any:
    return importlib.import_module(f"crowdtune.{module}")


class Layout:
    """Stands in for a UILayout, which only a window can make, and notes the text and buttons."""

    def __init__(self) -> None:
        self.texts: list[str] = []
        self.buttons: dict[str, tuple[str, SimpleNamespace]] = {}

    def __getattr__(self, name: str) -> Callable[..., "Layout"]:
        assert name in bpy.types.UILayout.bl_rna.functions, name
        return lambda *_args, **_keywords: self

    def label(self, text: str, **_look: object) -> None:
        self.texts.append(text)

    def operator(self, name: str, text: str = "", **_look: object) -> SimpleNamespace:
        arguments = SimpleNamespace()
        self.buttons[text or operator(name).get_rna_type().name] = (name, arguments)
        return arguments


def operator(name: str) -> Any:
    group, action = name.split(".")
    return getattr(getattr(bpy.ops, group), action)


def drawn() -> Layout:
    layout = Layout()
    for kind in addon("panel").CLASSES:
        if issubclass(kind, bpy.types.Panel) and getattr(kind, "poll", bool)(bpy.context):
            kind.draw(SimpleNamespace(layout=layout), bpy.context)
    return layout


@command
def call(name: str, arguments: dict[str, object] | None = None) -> None:
    """Runs an operator as a click does: with an undo step, if it asks for one."""
    window = bpy.context.window_manager.windows[0]
    with bpy.context.temp_override(window=window):
        operator(name)("EXEC_DEFAULT", True, **(arguments or {}))


@command
def install(archive: str) -> None:
    bpy.ops.preferences.addon_install(filepath=archive)
    bpy.ops.preferences.addon_enable(module="crowdtune")
    bpy.context.preferences.view.use_save_prompt = False
    bpy.ops.wm.save_userpref()


@command
def prefer(choices: dict[str, str]) -> None:
    for name, choice in choices.items():
        setattr(bpy.context.preferences.addons["crowdtune"].preferences, name, choice)


@command
def get(path: str) -> object:
    value = bpy.data.path_resolve(path)
    return list(value) if hasattr(value, "__len__") and not isinstance(value, str) else value


@command
def put(parent: str, values: dict[str, object]) -> None:
    for name, value in values.items():
        setattr(bpy.data.path_resolve(parent), name, value)


@command
def invoke(parent: str, method: str, *arguments: object) -> None:
    getattr(bpy.data.path_resolve(parent), method)(*arguments)


@command
def right_click(parent: str, name: str, entry: str | None = None) -> list[str]:
    """The add-on's entries in a property's menu and submenu. Clicks one if it is named."""
    layout, menus = Layout(), addon("context_menu")
    struct = bpy.data.path_resolve(parent)
    context = SimpleNamespace(button_pointer=struct, button_prop=SimpleNamespace(identifier=name))
    for draw in (menus.draw, menus.Components.draw):
        draw(SimpleNamespace(layout=layout), context)
    if entry:
        click(layout, next(text for text in layout.buttons if text.startswith(entry)))
    return list(layout.buttons)


def click(layout: Layout, text: str) -> None:
    name, arguments = layout.buttons[text]
    call(name, vars(arguments))


@command
def press(text: str) -> None:
    click(drawn(), text)


@command
def panel() -> object:
    layout = drawn()
    return {"text": " ".join(layout.texts), "buttons": list(layout.buttons)}


@command
def rows() -> object:
    listed = bpy.context.scene.crowdtune.parameters
    return {row.name: [round(row.low, 3), round(row.high, 3), row.is_log] for row in listed}


@command
def furnish() -> None:
    """Gives the default cube a shape key, two modifiers and a custom property."""
    cube = bpy.data.objects["Cube"]
    cube.shape_key_add(name="Basis")
    cube.shape_key_add(name="Spike").data[0].co *= 3
    cube.modifiers.new('Odd "bevel"]. é', "BEVEL")
    cube["glow"] = 0.25
    cube.id_properties_ui("glow").update(min=0, max=1)

    group = bpy.data.node_groups.new("Lift", "GeometryNodeTree")
    group.inputs.new("NodeSocketGeometry", "Geometry")
    group.inputs.new("NodeSocketVector", "Offset")
    group.outputs.new("NodeSocketGeometry", "Geometry")
    start, move, end = map(group.nodes.new, ("NodeGroupInput", "GeometryNodeTransform", "NodeGroupOutput"))
    group.links.new(start.outputs[0], move.inputs[0])
    group.links.new(start.outputs[1], move.inputs[1])
    group.links.new(move.outputs[0], end.inputs[0])
    cube.modifiers.new("Nodes", "NODES").node_group = group


@command
def push_down(block: str) -> None:
    """Moves a data-block's keyframes to an NLA strip."""
    animation = bpy.data.path_resolve(block).animation_data
    animation.nla_tracks.new().strips.new("Strip", 1, animation.action)
    animation.action = None


@command
def add_file_output(folder: str) -> None:
    bpy.context.scene.use_nodes = True
    tree = bpy.context.scene.node_tree
    output = tree.nodes.new("CompositorNodeOutputFile")
    output.base_path = folder
    tree.links.new(tree.nodes["Render Layers"].outputs[0], output.inputs[0])


@command
def add_sky(image: str) -> None:
    tree = bpy.context.scene.world.node_tree
    sky = tree.nodes.new("ShaderNodeTexEnvironment")
    sky.image = bpy.data.images.load(image)
    tree.links.new(sky.outputs[0], tree.nodes["Background"].inputs[0])


@command
def suggest_everywhere(seed: int) -> object:
    return importlib.import_module("every_range").check(seed)


@command
def threads() -> int:
    return threading.active_count()


@command
def longest_stall() -> float:
    """The longest gap between two turns of the window's event loop since the last call, in ms."""
    longest, stall.longest = stall.longest, 0.0
    return float(longest * 1000)


class Witness(bpy.types.Panel):
    """Is drawn whenever the add-on's panels are, and notes what they say."""

    bl_idname = "TEST_PT_witness"
    bl_label = "Witness"
    bl_space_type, bl_region_type, bl_category = "VIEW_3D", "UI", "Item"

    def draw(self, context: bpy.types.Context) -> None:
        if hasattr(context.scene, "crowdtune"):
            paintings.append(drawn().texts)


@command
def show_panels() -> None:
    """Opens the sidebar. A script cannot pick its tab, so the panels move to the one that is showing."""
    for kind in addon("panel").CLASSES:
        if issubclass(kind, bpy.types.Panel):
            bpy.utils.unregister_class(kind)
            kind.bl_category, kind.bl_options = "Item", set()
            bpy.utils.register_class(kind)
    bpy.utils.register_class(Witness)
    for area in bpy.context.window_manager.windows[0].screen.areas:
        if area.type == "VIEW_3D":
            area.spaces.active.show_region_ui = True


@command
def painted() -> str:
    """The panel's text when the window last drew it."""
    return " ".join(paintings[-1]) if paintings else ""


@command
def may_reach_offline(url: str) -> bool:
    """Asks as in Blender 4.2 with online access turned off."""
    offline = SimpleNamespace(app=SimpleNamespace(online_access=False))
    with mock.patch.object(addon("preferences"), "bpy", offline):
        return bool(addon("preferences").may_reach(url))


def answer(line: str) -> None:
    name, *arguments = json.loads(line)
    try:
        reply = {"result": commands[name](*arguments)}
    except RuntimeError as refusal:
        reply = {"error": str(refusal).strip()}
    except Exception:
        reply = {"error": traceback.format_exc()}
    os.write(1, f"\nREPLY {json.dumps(reply)}\n".encode())


def tick() -> float:
    now = time.perf_counter()
    stall.longest, stall.last = max(stall.longest, now - stall.last), now
    if select.select([sys.stdin], [], [], 0)[0]:
        if line := sys.stdin.readline():
            answer(line)
        else:
            bpy.ops.wm.quit_blender()
    return TICK_S


if __name__ == "__main__":
    sys.path.append(str(Path(__file__).parent))
    if bpy.app.background:
        bpy.ops.ed.undo_push()  # Without a window, undo is off until this.
        for request in sys.stdin:
            answer(request)
    else:
        bpy.app.timers.register(tick, persistent=True)
