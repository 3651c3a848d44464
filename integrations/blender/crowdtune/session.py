"""A run's connection to the server, as the designer's Blender sees it.

The connection itself lives in a helper process. Blender calls into Python without the interpreter's lock
when it takes that lock for held, so a Python thread here could crash it and lose unsaved work.
"""

import contextlib
import json
import secrets
import subprocess
import sys

import bpy

from .api import Api, Json
from .background import FLAGS, MAIN
from .problem import Problem
from .runs import Run

CLOSING_S = 1.0


class Session:
    """Sends the helper lines of JSON, and reads the file in which it keeps its state."""

    def __init__(self, api: Api, run: Run) -> None:
        self.url = api.url
        self.study: Json | None = None
        self.service: Json = {}
        self.problem = ""
        self.is_open = True
        self.is_rendering = self.is_busy = False
        self.rendered = 0
        self._run = run
        self._state = run.folder / f"session-{secrets.token_hex(4)}.json"
        try:
            self._helper = subprocess.Popen(
                [sys.executable, "-I", "-B", str(MAIN), "helper"], stdin=subprocess.PIPE, creationflags=FLAGS
            )
        except OSError as error:
            raise Problem(f"Could not start Blender's Python: {error}") from None
        # The copy may run its own scripts only if the designer lets the original.
        is_trusted = bpy.context.preferences.filepaths.use_scripts_auto_execute and not bpy.app.autoexec_fail
        blender = [bpy.app.binary_path, "--enable-autoexec" if is_trusted else "--disable-autoexec"]
        self._send(api.url, api.key, blender, str(run.copy), str(run.record), str(self._state))

    def refresh(self) -> None:
        """Takes in the helper's latest state."""
        if not self.is_open:
            return
        has_ended = self._helper.poll() is not None
        self._read()
        if has_ended:
            self.problem = self.problem or "The connection to the server ended unexpectedly."
            self.close()

    @property
    def link(self) -> str:
        """Where people answer; empty until that is known."""
        token = (self.study or {}).get("join_token")
        return f"{self.service['base_url']}/join/{token}" if token else ""

    def change(self, action: str, body: Json) -> None:
        """Asks the server to pause, resume, finish or extend the study."""
        self._send("change", action, body)

    def open_link(self) -> None:
        self._send("browse", self.link)

    def open_pages(self) -> None:
        self._send("open_pages")

    def close(self) -> None:
        """Stops rendering at once. What has been asked of the server is still sent."""
        assert self._helper.stdin
        with contextlib.suppress(OSError):
            self._helper.stdin.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._helper.wait(CLOSING_S)
        self._read()
        self._state.unlink(missing_ok=True)
        self.is_open = self.is_rendering = False

    def _send(self, *words: object) -> None:
        assert self._helper.stdin
        with contextlib.suppress(OSError):  # The next refresh tells of a helper that has ended.
            self._helper.stdin.write(f"{json.dumps(words)}\n".encode())
            self._helper.stdin.flush()

    def _read(self) -> None:
        try:
            state = json.loads(self._state.read_text(encoding="utf-8"))
        except OSError:  # It has none yet.
            return
        self.study, self.service, self.problem = state["study"], state["service"], state["problem"]
        self.is_rendering, self.is_busy, self.rendered = state["work"]
        self._run.study, self._run.created_at = state["identity"]
