"""A run's connection to the server. It runs on threads, in the helper process."""

import json
import queue
import threading
import traceback
import webbrowser
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

from .api import Api, ApiProblem, Json, host_of
from .background import BackgroundBlender
from .problem import Problem
from .record import write_record
from .renderer import Renderer

REFRESH_S = 0.5


class Connection:
    """Creates and starts the study if need be, renders for it, and keeps `study` up to date."""

    def __init__(self, api: Api, record: Path, blender: BackgroundBlender) -> None:
        self.api = api
        self.study: Json | None = None
        self.service: Json = {}
        self.renderer: Renderer | None = None
        self.is_open = True
        self.ended = threading.Event()
        self._record = record
        self._run: Json = json.loads(record.read_text(encoding="utf-8"))
        self._blender = blender
        self._requests: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._connection_problem = self._request_problem = ""
        threading.Thread(target=self._work, name="crowdtune session", daemon=True).start()

    @property
    def problem(self) -> str:
        of_renderer = self.renderer.problem if self.renderer else ""
        # Without a renderer, the server's advice is to start one from the command line.
        study = self.study
        of_study = study["problem"] or "" if study and (study["renderer"] or {}).get("connected") else ""
        return self._connection_problem or of_renderer or self._request_problem or of_study

    def state(self) -> Json:
        renderer = self.renderer
        work = (renderer.is_running, renderer.is_busy, renderer.rendered) if renderer else (False, False, 0)
        return {
            "study": self.study,
            "service": self.service,
            "problem": self.problem,
            "work": work,
            "identity": (self._run["study"], self._run["created_at"]),
        }

    def change(self, action: str, body: Json) -> None:
        """Asks the server to pause, resume, finish or extend the study."""

        def request() -> None:
            self.study = self.api.post(f"{self._path}/{action}", body)

        self._requests.put(request)

    def browse(self, url: str) -> None:
        self._requests.put(lambda: _browse(url))

    def open_pages(self) -> None:
        self._requests.put(lambda: _browse(self.api.post("/signin-links")["url"]))

    def close(self) -> None:
        """Stops rendering at once. What has been asked of the server is still sent."""
        self.is_open = False
        self._blender.close()
        if self.renderer:
            self.renderer.stop()
        self._requests.put(lambda: None)  # Wakes the thread.

    @property
    def _path(self) -> str:
        return f"/studies/{quote(self._run['study'], safe='')}"

    def _work(self) -> None:
        try:
            self._connect()
            while self.is_open or not self._requests.empty():
                self._step()
        except Problem as problem:
            self._connection_problem = str(problem)
        except Exception as error:  # A thread that dies unseen would leave the panel waiting for ever.
            traceback.print_exc()
            self._connection_problem = f"Unexpected error: {error!r}. The system console has more."
        finally:
            self.close()
            self.ended.set()

    def _connect(self) -> None:
        run = self._run
        self.service = self.api.get("/service")
        if not run["study"]:
            created = self.api.post("/studies", run["request"])
            run.update(study=created["id"], created_at=created["created_at"])
            write_record(self._record, run)
        study = self.api.get(self._path)
        if study["created_at"] != run["created_at"]:
            raise Problem(f"This study was begun on another server than {self.api.url}.")
        if self.is_open:
            if study["state"] == "draft":
                study = self.api.post(f"{self._path}/start")
            self.renderer = Renderer(self.api, self._path, self._blender)
        self.study = study

    def _step(self) -> None:
        try:
            request = self._requests.get(timeout=REFRESH_S)
        except queue.Empty:
            if self.is_open:
                self._refresh()
            return
        try:
            request()
            self._request_problem = ""
        except Problem as problem:
            self._request_problem = str(problem)

    def _refresh(self) -> None:
        try:
            self.study = self.api.get(self._path)
        except ApiProblem as problem:
            if not problem.may_pass:
                raise
            self._connection_problem = f"{problem} Trying again."
        else:
            if self._connection_problem:
                self._connection_problem = self._request_problem = ""


def _browse(url: str) -> None:
    host_of(url)  # The server names the address, and only a web page may be opened.
    if not webbrowser.open(url):
        raise Problem("No web browser could be opened.")
