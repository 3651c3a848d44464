"""Renders designs. This runs only in the background Blender, on the copy, which it never saves."""

import json
import os
import sys
from pathlib import Path

import bpy

from . import runs
from .api import Json
from .background import MARK
from .problem import Problem
from .targets import Target, Value

NICENESS = 10


def _silence_file_outputs() -> None:
    """File Output nodes would write each frame over the designer's own renders."""
    for tree in [*bpy.data.node_groups, *(getattr(scene, "node_tree", None) for scene in bpy.data.scenes)]:
        for node in tree.nodes if tree else ():
            if node.bl_idname == "CompositorNodeOutputFile":
                node.mute = True


def _set_output(scene: bpy.types.Scene, size: int) -> None:
    render = scene.render
    shrink = size / max(render.resolution_x, render.resolution_y)
    render.resolution_x = round(render.resolution_x * shrink)
    render.resolution_y = round(render.resolution_y * shrink)
    render.resolution_percentage = 100
    render.use_sequencer = render.use_multiview = False
    render.use_persistent_data = True
    image = render.image_settings
    if hasattr(image, "media_type"):
        image.media_type = "IMAGE"
    image.file_format = "PNG"
    image.color_mode = "RGBA" if render.film_transparent else "RGB"
    image.color_depth = "8"


def _limit_samples(scene: bpy.types.Scene, samples: int) -> None:
    scene.eevee.taa_render_samples = min(scene.eevee.taa_render_samples, samples)
    # Whichever engine is chosen now, since the engine may be what is tuned.
    if hasattr(scene, "cycles"):
        scene.cycles.samples = min(scene.cycles.samples, samples)
        # Debian's Blender has no denoiser, and refuses to render while one is asked for.
        if not scene.cycles.denoiser:
            scene.cycles.use_denoising = False


def _ends(parameter: Json) -> tuple[Value, Value]:
    if choices := parameter.get("choices"):
        return choices[0], choices[-1]
    return parameter.get("min", False), parameter.get("max", True)


class Stage:
    def __init__(self, run: runs.Run) -> None:
        self._run = run
        self._scene = bpy.data.scenes[run.scene, None]
        self._targets = {name: (Target(address), index) for name, (address, index) in run.places.items()}
        _silence_file_outputs()
        _set_output(self._scene, run.size)
        _limit_samples(self._scene, run.samples)
        self._require_control()

    def _set(self, design: dict[str, Value]) -> None:
        for name, (target, index) in self._targets.items():
            target.set(index, self._run.in_blender(name, design[name]))

    def _values(self) -> dict[str, Value]:
        return {name: target.get(index) for name, (target, index) in self._targets.items()}

    def _require_control(self) -> None:
        """Finds animation that the panel cannot see, such as NLA strips, by its undoing a change."""
        for end in (0, 1):
            self._set({one["name"]: _ends(one)[end] for one in self._run.request["parameters"]})
            wanted = self._values()
            self._scene.frame_set(self._scene.frame_current, subframe=self._scene.frame_subframe)
            for name, value in self._values().items():
                if value != wanted[name]:
                    raise Problem(f"{name} is animated, which would override every design.")

    def render(self, design: dict[str, Value], image: str) -> None:
        self._set(design)
        bpy.ops.render.render(scene=self._scene.name)
        result = next(one for one in bpy.data.images if one.type == "RENDER_RESULT")
        result.save_render(image, scene=self._scene)


def serve() -> None:
    """Answers requests until the input ends, as it does when the designer's Blender quits or crashes."""
    if sys.platform != "win32":
        os.nice(NICENESS)
    stage = None
    for line in sys.stdin:
        problem = None
        try:
            stage = stage or Stage(runs.load(Path(bpy.data.filepath).parent))
            stage.render(**json.loads(line))
        except Exception as error:  # Whatever went wrong, the designer is waiting to be told.
            problem = str(error).strip().removeprefix("Error: ") or repr(error)
        os.write(1, f"\n{MARK}{json.dumps({'problem': problem})}\n".encode())
