"""Turns a scene and its settings into a run: checks them, and saves the copy that will be rendered."""

import secrets
import time
from pathlib import Path

import bpy

from . import runs
from .api import Json
from .problem import Problem
from .ranges import traits_of
from .settings import MOST_CHOICES, Parameter
from .targets import Target, Value

LONGEST_STUDY_NAME = 200
NEXT_TURN_S = 0.01


def _describe_choices(row: Parameter, value: Value) -> Json:
    tried = row.tried()
    if not 1 < len(tried) <= MOST_CHOICES:
        raise Problem(f"Tick from 2 to {MOST_CHOICES} options.")
    choices = list(tried)
    return {"choices": choices, "start": next((one for one in choices if tried[one] == value), choices[0])}


def _describe_range(row: Parameter, target: Target, value: float) -> Json:
    is_whole = target.kind == "integer"
    low, high = (round(row.low), round(row.high)) if is_whole else (row.low, row.high)
    is_log = row.is_log and not is_whole
    least, most = traits_of(target).hard
    if not low < high:
        raise Problem("From must be less than To.")
    if low < least:
        raise Problem(f"It cannot go below {least:g}.")
    if high > most:
        raise Problem(f"It cannot go above {most:g}.")
    if is_log and low <= 0:
        raise Problem("A logarithmic range must begin above 0.")
    start = min(max(round(value) if is_whole else value, low), high)
    return {"min": low, "max": high, "scale": "log" if is_log else "linear", "start": start}


def describe(row: Parameter) -> Json:
    """The parameter as the server takes it. A Problem says why it cannot be tuned as it stands."""
    target = row.target()
    value = target.get(row.index)
    target.require_still(row.index)
    if target.has_range:
        values = _describe_range(row, target, float(value))
    else:
        values = _describe_choices(row, value) if target.kind == "category" else {"start": value}
    return {"name": row.name, "type": target.kind, **values}


def _request(scene: bpy.types.Scene) -> Json:
    settings = scene.crowdtune
    if not settings.parameters:
        raise Problem("Add a property first: right-click it, and choose Add to Crowdtune Study.")
    if not scene.camera:
        raise Problem("The scene needs a camera to render from.")
    parameters = []
    for row in settings.parameters:
        try:
            parameters.append(describe(row))
        except Problem as problem:
            raise Problem(f"{row.name}: {problem}") from None
    return {
        "name": (Path(bpy.data.filepath).stem or scene.name)[:LONGEST_STUDY_NAME],
        "subject": {"kind": "rendered", "frames": settings.stops},
        "parameters": parameters,
        "goal": {"text": settings.goal.strip()},
        "crowd": {"platform": settings.crowd},
        "budget": {"answers": settings.budget},
    }


def _keep_unsaved() -> None:
    """Saving a copy makes Blender take the open file for saved, so that it would quit without asking.

    It does so after the operator, and after the timers of the same turn of its loop. So this waits a turn.
    """

    def mark() -> None:
        if not bpy.data.is_dirty:
            with bpy.context.temp_override(window=bpy.context.window_manager.windows[0]):
                bpy.ops.ed.undo_push(message="Crowdsource")

    bpy.app.timers.register(lambda: bpy.app.timers.register(mark, first_interval=NEXT_TURN_S))


def capture(scene: bpy.types.Scene) -> runs.Run:
    settings = scene.crowdtune
    request = _request(scene)
    run = runs.Run(
        request=request,
        title=f"{request['name']}, {time.strftime('%d %b %H:%M')}",
        folder=runs.home() / f"{time.strftime('%Y-%m-%d_%H%M%S')}_{secrets.token_hex(4)}",
        scene=scene.name,
        size=settings.size,
        samples=settings.samples,
        places={row.name: (row.address(), row.index) for row in settings.parameters},
        choices={row.name: row.tried() for row in settings.parameters if row.choices},
    )
    try:
        run.folder.mkdir(parents=True)
        bpy.ops.wm.save_as_mainfile(filepath=str(run.copy), copy=True, compress=False, relative_remap=True)
        _keep_unsaved()
        run.save()
    except (OSError, RuntimeError) as error:
        runs.delete(run)
        raise Problem(f"Could not save a copy of the scene in {run.folder}: {error}") from None
    runs.known()[run.token] = run
    return run
