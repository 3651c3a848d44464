"""Draws a study that has begun."""

import bpy

from . import sessions, widgets
from .api import Json
from .problem import Problem
from .runs import Run
from .session import Session
from .targets import Target

_STATES = {
    "running": ("Running", "PLAY"),
    "paused": ("Paused", "PAUSE"),
    "finished": ("Finished", "CHECKMARK"),
}
_CHANGES = {
    "running": {"pause": "Pause", "finish": "Finish"},
    "paused": {"resume": "Resume", "finish": "Finish"},
    "finished": {"extend": "More Answers"},
}


def draw(layout: bpy.types.UILayout, run: Run) -> None:
    session = sessions.find(run.token)
    if session and session.problem:
        widgets.warning(layout, session.problem)
    if not (session and session.is_open):
        if not session:
            widgets.paragraph(
                layout, "Not connected. No new questions can be asked until you resume.", "INFO"
            )
        layout.operator(
            "crowdtune.connect", text="Resume Rendering" if run.study else "Try Again", icon="PLAY"
        )
    elif study := session.study:
        _draw_state(layout, study)
        _draw_link(layout, session, study)
        _draw_best(layout, run, study)
        _draw_renderer(layout, session)
    else:
        layout.label(text="Connecting…", icon="TIME")
    row = layout.column(align=True)
    if session and session.is_open and session.study:
        row.operator("crowdtune.open_pages")
    row.operator("crowdtune.new_study", text="New Study" if run.study else "Back")


def _draw_state(layout: bpy.types.UILayout, study: Json) -> None:
    state, icon = _STATES.get(study["state"], ("Starting", "TIME"))
    column = layout.column(align=True)
    column.label(text=state, icon=icon)
    column.label(text=f"{study['spent']} of {study['budget']['answers']} answers", icon="BLANK1")
    if study["simulated"]:
        column.label(text="Simulated crowd", icon="GHOST_ENABLED")
    elif study["crowd"]["platform"] != "me":
        people = "1 person" if study["workers"] == 1 else f"{study['workers']} people"
        column.label(text=f"{people}, {study['active']} active", icon="COMMUNITY")
    row = layout.row(align=True)
    for action, text in _CHANGES.get(study["state"], {}).items():
        row.operator("crowdtune.change", text=text).action = action


def _draw_link(layout: bpy.types.UILayout, session: Session, study: Json) -> None:
    if study["simulated"] or study["state"] == "finished" or not session.link:
        return
    box = layout.box()
    if study.get("join_closed"):
        widgets.paragraph(box, "The link is closed to new people. Open it again under Share.", "INFO")
    box.label(text=session.link, icon="LINKED", translate=False)
    row = box.row(align=True)
    row.operator("crowdtune.open_link")
    row.operator("crowdtune.copy_link")
    if study["crowd"]["platform"] == "link" and session.service["reach"] == "machine":
        advice = "To share it, give the server a listen or public_url setting."
        widgets.paragraph(box, f"Only this computer can open the link. {advice}", "INFO")


def _draw_best(layout: bpy.types.UILayout, run: Run, study: Json) -> None:
    best = study.get("best")
    if not best:
        return
    box = layout.box()
    title = "Best design" if study["state"] == "finished" else "Best so far"
    box.label(text=f"{title} (simulated)" if study["simulated"] else title, icon="SOLO_ON")
    column = box.column(align=True)
    for name, (address, _) in run.places.items():
        try:
            shown = widgets.shown(Target(address), best[name])
        except Problem:
            shown = widgets.shown(None, best[name])
        widgets.pair(column, name, shown)
    if (study["check"] or {}).get("signal") == "none":
        widgets.paragraph(box, "The answers show no shared preference so far.", "INFO")
    text = "Apply Simulated Design" if study["simulated"] else "Apply Best Design"
    box.operator("crowdtune.apply", text=text)


def _draw_renderer(layout: bpy.types.UILayout, session: Session) -> None:
    if not session.is_rendering:
        layout.operator("crowdtune.connect", icon="PLAY")
        return
    row = layout.row()
    busy, done = session.is_busy, session.rendered
    row.label(text=f"Rendering frame {done + 1}" if busy else f"{done} frames rendered")
    row.operator("crowdtune.disconnect", text="", icon="CANCEL")
