# mypy: disable-error-code="valid-type"
"""The panel's buttons. None of them waits for the server. Blender shows their docstrings as tooltips."""

import bpy

from . import preferences, runs, sessions
from .capture import capture
from .problem import Problem
from .session import Session
from .targets import Target


class Action(bpy.types.Operator):
    """An operator that reports a Problem as an error."""

    bl_options = {"INTERNAL"}

    def act(self, context: bpy.types.Context) -> None:
        raise NotImplementedError

    def execute(self, context: bpy.types.Context) -> set[str]:
        try:
            self.act(context)
        except Problem as problem:
            self.report({"ERROR"}, str(problem))
            return {"CANCELLED"}
        sessions.redraw()
        return {"FINISHED"}


def _run(token: str) -> runs.Run:
    if run := runs.find(token):
        return run
    raise Problem("There is no such study on this computer.")


def _session(context: bpy.types.Context) -> Session:
    session = sessions.find(context.scene.crowdtune.run)
    if session and session.is_open and session.study:
        return session
    raise Problem("The study is not connected. Press Resume Rendering.")


class Remove(Action):
    """Take the selected property out of the study"""

    bl_idname = "crowdtune.remove"
    bl_label = "Remove Property"
    bl_options = {"UNDO", "INTERNAL"}

    def act(self, context: bpy.types.Context) -> None:
        settings = context.scene.crowdtune
        settings.parameters.remove(settings.selected)
        settings.selected = max(0, min(settings.selected, len(settings.parameters) - 1))


class Crowdsource(Action):
    """Start a study of the scene as it is now. A copy is rendered in the background, so you can work on"""

    bl_idname = "crowdtune.crowdsource"
    bl_label = "Crowdsource"
    bl_options = {"UNDO"}

    def act(self, context: bpy.types.Context) -> None:
        if runs.find(context.scene.crowdtune.run):
            raise Problem("This scene's study has begun. Press New Study first.")
        api = preferences.open_api()
        run = capture(context.scene)
        context.scene.crowdtune.run = run.token
        sessions.connect(api, run)
        self.report({"INFO"}, "Starting the study on a copy of the scene")


class Connect(Action):
    """Connect to the study, and render for it from the copy that was saved when it began"""

    bl_idname = "crowdtune.connect"
    bl_label = "Resume Rendering"

    def act(self, context: bpy.types.Context) -> None:
        sessions.connect(preferences.open_api(), _run(context.scene.crowdtune.run))


class Disconnect(Action):
    """Free this computer. People wait until you resume rendering"""

    bl_idname = "crowdtune.disconnect"
    bl_label = "Stop Rendering"

    def act(self, context: bpy.types.Context) -> None:
        sessions.close(context.scene.crowdtune.run)


_CHANGES = [
    ("pause", "Pause", "Stop asking people for now"),
    ("resume", "Resume", "Go on asking people"),
    ("finish", "Finish", "End the study with the answers it has"),
    ("extend", "More Answers", "Reopen the study, and collect more answers"),
]


class Change(Action):
    bl_idname = "crowdtune.change"
    bl_label = "Change Study"

    action: bpy.props.EnumProperty(items=_CHANGES)
    answers: bpy.props.IntProperty(name="Answers to Add", default=20, min=1)

    @classmethod
    def description(cls, _context: bpy.types.Context, properties: bpy.types.bpy_struct) -> str:
        return next(text for action, _, text in _CHANGES if action == properties.action)

    def draw(self, _context: bpy.types.Context) -> None:
        self.layout.prop(self, "answers")

    def invoke(self, context: bpy.types.Context, _event: bpy.types.Event) -> set[str]:
        if self.action == "extend":
            return set(context.window_manager.invoke_props_dialog(self))
        return self.execute(context)

    def act(self, context: bpy.types.Context) -> None:
        _session(context).change(self.action, {"answers": self.answers} if self.action == "extend" else {})


class CopyLink(Action):
    """Copy the link that people answer by"""

    bl_idname = "crowdtune.copy_link"
    bl_label = "Copy Link"

    def act(self, context: bpy.types.Context) -> None:
        context.window_manager.clipboard = _session(context).link
        self.report({"INFO"}, "Link copied")


class OpenLink(Action):
    """Answer in your browser"""

    bl_idname = "crowdtune.open_link"
    bl_label = "Answer"

    def act(self, context: bpy.types.Context) -> None:
        _session(context).open_link()


class OpenPages(Action):
    """Sign in to crowdtune in your browser, to see the study's pictures, answers and history"""

    bl_idname = "crowdtune.open_pages"
    bl_label = "Open in Browser"

    def act(self, context: bpy.types.Context) -> None:
        _session(context).open_pages()


class Apply(Action):
    """Set the properties to the best design so far. Undo brings yours back"""

    bl_idname = "crowdtune.apply"
    bl_label = "Apply Best Design"
    bl_options = {"UNDO"}

    def act(self, context: bpy.types.Context) -> None:
        if context.mode not in ("OBJECT", "POSE"):
            raise Problem("Switch to Object Mode first. In this mode, undo would not bring your values back.")
        study = _session(context).study or {}
        if not study.get("best"):
            raise Problem("There is no best design before the first answer.")
        run, missed = _run(context.scene.crowdtune.run), []
        # A choice goes last, since it can take other properties away, as a light's type does.
        for name, (address, index) in sorted(run.places.items(), key=lambda place: place[0] in run.choices):
            try:
                Target(address).set(index, run.in_blender(name, study["best"][name]))
            except Problem as problem:
                missed.append(f"{name}: {problem}")
        if len(missed) == len(run.places):
            raise Problem(f"Nothing was applied. {' '.join(missed)}")
        done = "Applied a simulated crowd's design" if study["simulated"] else "Applied the best design"
        if missed:
            self.report({"WARNING"}, f"{done}, but for {' '.join(missed)}")
        else:
            self.report({"INFO"}, done)


class NewStudy(Action):
    """Go back to the list of properties. This study stays under Earlier Studies"""

    bl_idname = "crowdtune.new_study"
    bl_label = "New Study"
    bl_options = {"UNDO", "INTERNAL"}

    def act(self, context: bpy.types.Context) -> None:
        settings = context.scene.crowdtune
        run, session = runs.find(settings.run), sessions.find(settings.run)
        is_under_way = session and session.is_open and (session.study or {}).get("state") != "finished"
        if run and not is_under_way:
            sessions.close(run.token)
            if not run.study:
                runs.delete(run)
        settings.run = ""


class Reopen(Action):
    """Show this study in the panel"""

    bl_idname = "crowdtune.reopen"
    bl_label = "Show Study"
    bl_options = {"UNDO", "INTERNAL"}

    token: bpy.props.StringProperty()

    def act(self, context: bpy.types.Context) -> None:
        context.scene.crowdtune.run = _run(self.token).token


class Forget(Action):
    """Delete this study's copy of the scene, so that it can no longer be rendered or applied. \
Its answers stay on the server"""

    bl_idname = "crowdtune.forget"
    bl_label = "Delete the Study's Copy of the Scene"

    token: bpy.props.StringProperty()

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        return set(context.window_manager.invoke_confirm(self, event))

    def act(self, _context: bpy.types.Context) -> None:
        run = _run(self.token)
        sessions.close(run.token)
        runs.delete(run)


CLASSES = (
    *(Remove, Crowdsource, Connect, Disconnect, Change, CopyLink, OpenLink, OpenPages),
    *(Apply, NewStudy, Reopen, Forget),
)
