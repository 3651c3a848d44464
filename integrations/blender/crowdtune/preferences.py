# mypy: disable-error-code="valid-type"
"""Which server to use, and its key. Both stay in Blender's preferences, never in a .blend."""

import contextlib
import os
from pathlib import Path

import bpy

from .api import Api, is_local
from .problem import Problem

ADDON = str(__package__)


class Preferences(bpy.types.AddonPreferences):
    bl_idname = ADDON

    url: bpy.props.StringProperty(
        name="Server", description="Its address. When empty: CROWDTUNE_URL, or the server on this computer"
    )
    key: bpy.props.StringProperty(
        name="Key",
        description="An API key, from Settings > Account. When empty: CROWDTUNE_KEY, or the owner.key here",
        subtype="PASSWORD",
    )

    def draw(self, _context: bpy.types.Context) -> None:
        self.layout.use_property_split = True
        self.layout.prop(self, "url")
        self.layout.prop(self, "key")
        self.layout.label(text=f"Left empty, these use {_usual_url()} and the key on this computer.")


def _usual_url() -> str:
    return os.environ.get("CROWDTUNE_URL") or f"http://127.0.0.1:{os.environ.get('CROWDTUNE_PORT') or 8700}"


def _local_key() -> str:
    shared = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
    given = os.environ.get("CROWDTUNE_DATA")
    for folder in [Path(given)] if given else [shared / "crowdtune", Path("/var/lib/crowdtune")]:
        with contextlib.suppress(OSError, ValueError):
            return (folder / "owner.key").read_text(encoding="ascii")
    return ""


def may_reach(url: str) -> bool:
    """Blender 4.2 and later let the designer forbid the internet. This computer is not part of it."""
    return is_local(url) or bool(getattr(bpy.app, "online_access", True))


def open_api() -> Api:
    chosen = bpy.context.preferences.addons[ADDON].preferences
    url = chosen.url.strip() or _usual_url()
    if not may_reach(url):
        raise Problem(f"To reach {url}, turn on Allow Online Access in Preferences > System > Network.")
    # The key of this computer's server is not offered to any other.
    key = (chosen.key or os.environ.get("CROWDTUNE_KEY") or (_local_key() if is_local(url) else "")).strip()
    if not (key and key.isascii() and key.isprintable()):
        raise Problem(
            f"No key for {url}. Make one there under Settings > Account, and paste it into the add-on's "
            "preferences."
        )
    return Api(url, key)
