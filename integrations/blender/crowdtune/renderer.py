"""Serves as a study's renderer: claims the frames that the server wants, and sends them back."""

import contextlib
import queue
import threading
import time
from http import HTTPStatus

from .api import Api, ApiProblem, Json
from .background import BackgroundBlender
from .problem import Problem

SLOTS = 2  # one frame is sent while the next is rendered
POLL_S = 0.15
HEARTBEAT_S = 1.0
REST_AFTER_S = 120
MOST_FAILURES = 3
LONGEST_PROBLEM = 500


class Renderer:
    """Works on threads of its own from the moment it is made, until it is stopped or gives up."""

    def __init__(self, api: Api, study_path: str, blender: BackgroundBlender) -> None:
        self.rendered = 0
        self.problem = ""  # why it gave up
        self.is_running = True
        self._api, self._path, self._blender = api, study_path, blender
        self._frames: queue.SimpleQueue[Json | None] = queue.SimpleQueue()
        self._holding: set[object] = set()
        self._wake = threading.Event()
        self._last_busy = time.monotonic()
        for job in [self._claim_frames, *[self._render_frames] * SLOTS]:
            threading.Thread(target=job, name="crowdtune renderer", daemon=True).start()

    @property
    def is_busy(self) -> bool:
        return self.is_running and time.monotonic() - self._last_busy < 2 * HEARTBEAT_S

    def stop(self) -> None:
        self.is_running = False
        self._wake.set()
        self._blender.close()
        for _ in range(SLOTS):
            self._frames.put(None)

    def _claim_frames(self) -> None:
        is_fresh = True
        try:
            while self.is_running:
                self._wake.clear()
                try:
                    pause = self._claim(is_fresh=is_fresh)
                    is_fresh = False
                except ApiProblem as problem:
                    if not problem.may_pass:
                        raise
                    pause = HEARTBEAT_S
                self._wake.wait(pause)
        except Problem as problem:
            self.problem = str(problem)
        finally:
            self.stop()

    def _claim(self, *, is_fresh: bool) -> float:
        """Returns how long to wait before the next claim."""
        holding = list(self._holding)
        body = {"count": SLOTS - len(holding), "holding": holding, "fresh": is_fresh}
        reply = self._api.post(f"{self._path}/renderer", body)
        if reply["failures"] >= MOST_FAILURES:
            raise Problem(reply["problem"])
        for frame in reply["frames"]:
            self._holding.add(frame["id"])
            self._frames.put(frame)
        if holding or reply["frames"]:
            self._last_busy = time.monotonic()
        elif time.monotonic() - self._last_busy > REST_AFTER_S:
            self._blender.rest()
            return HEARTBEAT_S
        return POLL_S if len(self._holding) < SLOTS else HEARTBEAT_S

    def _render_frames(self) -> None:
        while (frame := self._frames.get()) and self.is_running:
            try:
                # A frame that is let go without a word is offered again.
                with contextlib.suppress(ApiProblem):
                    self._render(frame)
            finally:
                self._holding.discard(frame["id"])
                self._wake.set()

    def _render(self, frame: Json) -> None:
        path = f"{self._path}/frames/{frame['id']}"
        try:
            self._api.post(path, self._blender.render(frame["design"]))
            self.rendered += 1
        except Problem as problem:
            if isinstance(problem, ApiProblem) and (
                problem.may_pass or problem.status == HTTPStatus.NOT_FOUND
            ):
                raise
            if self.is_running:
                self._api.post(f"{path}/fail", {"problem": str(problem)[:LONGEST_PROBLEM]})
