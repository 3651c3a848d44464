"""Starts the helper or the background Blender. It loads this folder as a package, wherever that is."""

import importlib
import importlib.util
import sys
from pathlib import Path

if __name__ == "__main__":
    spec = importlib.util.spec_from_file_location("crowdtune_frames", Path(__file__).with_name("__init__.py"))
    assert spec
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    importlib.import_module(".helper" if sys.argv[1:] == ["helper"] else ".frames", spec.name).serve()
