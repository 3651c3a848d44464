"""The open sessions, and the timer that redraws the panel when one of them has news."""

import bpy

from . import preferences
from .api import Api
from .runs import Run
from .session import Session

WATCH_S = 0.25

_sessions: dict[str, Session] = {}
_shown: list[object] = []


def find(token: str) -> Session | None:
    if session := _sessions.get(token):
        session.refresh()
    return session


def connect(api: Api, run: Run) -> None:
    close(run.token)
    _sessions[run.token] = Session(api, run)


def close(token: str) -> None:
    if session := _sessions.pop(token, None):
        session.close()


def close_all() -> None:
    for token in list(_sessions):
        close(token)


def redraw() -> None:
    for window in bpy.context.window_manager.windows:
        for area in window.screen.areas:
            for region in area.regions:
                if (area.type, region.type) == ("VIEW_3D", "UI"):
                    region.tag_redraw()


def watch() -> float:
    news: list[object] = []
    for token, session in list(_sessions.items()):
        if not preferences.may_reach(session.url):
            close(token)
        session.refresh()
        work = (session.rendered, session.is_busy)
        news.append((session.study, session.problem, session.is_open, session.is_rendering, work))
    if news != _shown:
        _shown[:] = news
        redraw()
    return WATCH_S
