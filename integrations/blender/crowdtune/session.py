"""A run's connection to the server. Its thread never touches Blender's data: the panel reads its fields."""

import queue
import threading
import traceback
import webbrowser
from collections.abc import Callable
from urllib.parse import quote

from .api import Api, ApiProblem, Json, host_of
from .background import BackgroundBlender
from .problem import Problem
from .renderer import Renderer
from .runs import Run

REFRESH_S = 0.5


class Session:
    """Creates and starts the study if need be, renders for it, and keeps `study` up to date."""

    def __init__(self, api: Api, run: Run) -> None:
        self.api = api
        self.study: Json | None = None
        self.service: Json = {}
        self.renderer: Renderer | None = None
        self.is_open = True
        self._run = run
        self._blender = BackgroundBlender(run)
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

    @property
    def is_rendering(self) -> bool:
        return bool(self.is_open and self.renderer and self.renderer.is_running)

    @property
    def link(self) -> str:
        """Where people answer; empty until that is known."""
        token = (self.study or {}).get("join_token")
        return f"{self.service['base_url']}/join/{token}" if token else ""

    def change(self, action: str, body: Json) -> None:
        """Asks the server to pause, resume, finish or extend the study."""

        def request() -> None:
            self.study = self.api.post(f"{self._path}/{action}", body)

        self._requests.put(request)

    def open_link(self) -> None:
        self._requests.put(lambda: _browse(self.link))

    def open_pages(self) -> None:
        self._requests.put(lambda: _browse(self.api.post("/signin-links")["url"]))

    def close(self) -> None:
        """Stops rendering at once. What has been asked of the server is still sent."""
        self.is_open = False
        self._blender.close()
        if self.renderer:
            self.renderer.stop()

    @property
    def _path(self) -> str:
        return f"/studies/{quote(self._run.study, safe='')}"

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

    def _connect(self) -> None:
        run = self._run
        self.service = self.api.get("/service")
        if not run.study:
            created = self.api.post("/studies", run.request)
            run.study, run.created_at = created["id"], created["created_at"]
            run.save()
        study = self.api.get(self._path)
        if study["created_at"] != run.created_at:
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
