"""The helper process of session.py. It runs in Blender's Python but outside Blender, until its input ends."""

import contextlib
import json
import os
import sys
import threading
from pathlib import Path
from typing import TextIO

from .api import Api
from .background import BackgroundBlender
from .connection import Connection

PUBLISH_S = 0.05


def _obey(connection: Connection, lines: TextIO) -> None:
    for line in lines:
        name, *arguments = json.loads(line)
        getattr(connection, name)(*arguments)
    connection.close()


def serve() -> None:
    # Not sys.stdin itself: Python aborts at exit if another thread is still reading that.
    lines = os.fdopen(os.dup(sys.stdin.fileno()), encoding="utf-8")
    url, key, blender, copy, record, state = json.loads(lines.readline())
    connection = Connection(Api(url, key), Path(record), BackgroundBlender(blender, Path(copy)))
    threading.Thread(target=_obey, args=(connection, lines), daemon=True).start()
    draft, published, has_ended = Path(state).with_suffix(".tmp"), "", False
    while not has_ended:
        has_ended = connection.ended.wait(PUBLISH_S)
        text = json.dumps(connection.state())
        # The run may have been deleted, and Windows refuses to replace a file while it is being read.
        with contextlib.suppress(OSError):
            if text != published:
                draft.write_text(text, encoding="utf-8")
                draft.replace(state)
                published = text
