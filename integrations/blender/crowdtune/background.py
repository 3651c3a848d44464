"""A second Blender, without a window, that stays open on a run's copy and renders one design at a time.

A request is a line of JSON on its input. A reply is a line of JSON after MARK, among Blender's own output.
"""

import collections
import contextlib
import json
import os
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

from .problem import Problem

MARK = "crowdtune-reply:"
MAIN = Path(__file__).with_name("background_main.py")

_CHATTER = ("Fra:", "Read prefs:", "Read blend:", "Blender quit")

if sys.platform == "win32":
    FLAGS = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS
else:
    FLAGS = 0


class BackgroundBlender:
    """The process starts when it is needed, and again after a crash or a rest."""

    def __init__(self, blender: list[str], copy: Path) -> None:
        self._command = [*blender, "--background", str(copy), "--python", str(MAIN)]
        self._copy = copy
        self._process: subprocess.Popen[bytes] | None = None
        self._turn = threading.Lock()  # one design at a time
        self._life = threading.Lock()  # orders starting against closing
        self._is_closed = False

    def render(self, design: dict[str, object]) -> bytes:
        """The design as a PNG."""
        try:
            with self._turn, tempfile.TemporaryDirectory(prefix="crowdtune-") as folder:
                image = Path(folder, "frame.png")
                self._ask(json.dumps({"design": design, "image": str(image)}))
                return image.read_bytes()
        except OSError as error:
            raise Problem(f"Could not render with Blender: {error}") from None

    def rest(self) -> None:
        """Frees the process's memory, and interrupts any frame."""
        with self._life:
            process, self._process = self._process, None
        if process:
            process.kill()
            process.wait()

    def close(self) -> None:
        self._is_closed = True
        self.rest()

    def _running(self) -> subprocess.Popen[bytes]:
        with self._life:
            if self._is_closed:
                raise Problem("Rendering was stopped.")
            if not self._copy.is_file():
                raise Problem(f"The copy of the scene is missing: {self._copy}")
            if not self._process or self._process.poll() is not None:
                self._process = subprocess.Popen(
                    self._command,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    # A process that is killed leaves its temporary files. These go with the run.
                    env=os.environ | dict.fromkeys(("TMPDIR", "TEMP"), str(self._copy.parent)),
                    creationflags=FLAGS,
                )
            return self._process

    def _ask(self, request: str) -> None:
        process = self._running()
        assert process.stdin and process.stdout
        # If it has just died, its output says why.
        with contextlib.suppress(OSError):
            process.stdin.write(f"{request}\n".encode())
            process.stdin.flush()
        last: collections.deque[str] = collections.deque(maxlen=3)
        for line in process.stdout:
            text, mark, reply = line.decode(errors="replace").strip().partition(MARK)
            if mark:
                if problem := json.loads(reply)["problem"]:
                    raise Problem(problem)
                return
            if text and not text.startswith(_CHATTER):
                last.append(text)
        raise Problem(
            f"The background Blender stopped with status {process.wait()}. {' '.join(last)}".strip()
        )
