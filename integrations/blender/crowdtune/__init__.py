"""Crowdtune for Blender: tune a scene's numbers, colours and options by asking people."""

import bpy

from . import context_menu, operators, panel, preferences, sessions, settings

# Blender 4.2 and later read blender_manifest.toml instead.
bl_info = {
    "name": "Crowdtune",
    "description": "Tune numbers, colours and options by asking people",
    "author": "The crowdtune developers",
    "version": (0, 2, 0),
    "blender": (3, 4, 0),
    "location": "3D Viewport > Sidebar > Crowdtune, and a property's right-click menu",
    "category": "Render",
}

_CLASSES = (
    preferences.Preferences,
    settings.Choice,
    settings.Parameter,
    settings.Settings,
    *context_menu.CLASSES,
    *operators.CLASSES,
    *panel.CLASSES,
)


def register() -> None:
    for kind in _CLASSES:
        bpy.utils.register_class(kind)
    bpy.types.Scene.crowdtune = bpy.props.PointerProperty(type=settings.Settings)
    bpy.types.UI_MT_button_context_menu.append(context_menu.draw)
    bpy.app.timers.register(sessions.watch, persistent=True)


def unregister() -> None:
    sessions.close_all()
    if bpy.app.timers.is_registered(sessions.watch):
        bpy.app.timers.unregister(sessions.watch)
    bpy.types.UI_MT_button_context_menu.remove(context_menu.draw)
    del bpy.types.Scene.crowdtune
    for kind in reversed(_CLASSES):
        bpy.utils.unregister_class(kind)
