# Blender ships no type hints. These name the classes that the add-on uses, and leave their members open.
from typing import Any

from . import types as types

app: Any
context: Any
data: Any
ops: Any
props: Any
utils: Any
