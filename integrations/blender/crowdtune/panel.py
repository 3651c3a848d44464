"""The sidebar's panels, and the form that sets a study up."""

import bpy

from . import progress, runs, sessions, widgets
from .capture import describe
from .problem import Problem
from .ranges import traits_of
from .settings import Parameter, Settings
from .targets import Target


class Parameters(bpy.types.UIList):
    bl_idname = "CROWDTUNE_UL_parameters"

    def draw_item(
        self,
        _context: bpy.types.Context,
        layout: bpy.types.UILayout,
        _settings: Settings,
        row: Parameter,
        _icon: int,
        _active_data: Settings,
        _active_name: str,
    ) -> None:
        try:
            start = describe(row)["start"]
            widgets.pair(layout, row.name, widgets.shown(row.target(), start))
        except Problem:
            widgets.pair(layout, row.name, "", "ERROR")


def _draw_range(layout: bpy.types.UILayout, row: Parameter, target: Target) -> None:
    suffix = "_whole" if target.kind == "integer" else "_angle" if traits_of(target).is_angle else ""
    ends = layout.column(align=True)
    ends.prop(row, f"low{suffix}")
    ends.prop(row, f"high{suffix}")
    if target.kind == "real":
        layout.prop(row, "is_log")


def _draw_selected(layout: bpy.types.UILayout, row: Parameter) -> None:
    heading = layout.row()
    widgets.paragraph(heading, row.name)
    heading.operator("crowdtune.remove", text="", icon="X")
    try:
        target = row.target()
        if target.has_range:
            _draw_range(layout, row, target)
        column = layout.column(align=True)
        for choice in row.choices:
            column.prop(choice, "is_tried", text=choice.name, translate=False)
        describe(row)
    except Problem as problem:
        widgets.paragraph(layout, str(problem), "ERROR")


def _draw_form(layout: bpy.types.UILayout, settings: Settings) -> None:
    if settings.parameters:
        layout.template_list(Parameters.bl_idname, "", settings, "parameters", settings, "selected", rows=5)
        if 0 <= settings.selected < len(settings.parameters):
            _draw_selected(layout.box(), settings.parameters[settings.selected])
    else:
        widgets.paragraph(
            layout.box(), "Right-click a number, colour, checkbox or list, and add it to the study.", "INFO"
        )
    layout.separator()
    column = layout.column(align=True)
    column.label(text="What should people look for?")
    column.prop(settings, "goal", text="")
    column = layout.column(align=True)
    column.label(text="Who answers?")
    column.row(align=True).prop(settings, "crowd", expand=True)
    if settings.crowd == "rehearsal":
        widgets.paragraph(layout, "A simulated crowd, to try things out. It cannot see your scene.", "INFO")
    layout.prop(settings, "budget")
    button = layout.row()
    button.scale_y = 1.5
    button.enabled = bool(settings.parameters)
    button.operator("crowdtune.crowdsource", icon="COMMUNITY")


class _Sidebar(bpy.types.Panel):
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Crowdtune"


class Study(_Sidebar):
    bl_idname = "CROWDTUNE_PT_study"
    bl_label = "Crowdtune"

    def draw(self, context: bpy.types.Context) -> None:
        settings = context.scene.crowdtune
        if run := runs.find(settings.run):
            progress.draw(self.layout, run)
        else:
            _draw_form(self.layout, settings)


class Frames(_Sidebar):
    bl_idname = "CROWDTUNE_PT_frames"
    bl_label = "Frames"
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return not runs.find(context.scene.crowdtune.run)

    def draw(self, context: bpy.types.Context) -> None:
        column = self.layout.column(align=True)
        for name in ("size", "samples", "stops"):
            column.prop(context.scene.crowdtune, name)


class Earlier(_Sidebar):
    bl_idname = "CROWDTUNE_PT_earlier"
    bl_label = "Earlier Studies"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return bool(runs.known()) and not runs.find(context.scene.crowdtune.run)

    def draw(self, _context: bpy.types.Context) -> None:
        column = self.layout.column(align=True)
        for token, run in reversed(runs.known().items()):
            session = sessions.find(token)
            icon = "RENDER_STILL" if session and session.is_rendering else "FILE_BLEND"
            row = column.row(align=True)
            row.operator("crowdtune.reopen", text=run.title, icon=icon, translate=False).token = token
            row.operator("crowdtune.forget", text="", icon="TRASH").token = token


CLASSES = (Parameters, Study, Frames, Earlier)
