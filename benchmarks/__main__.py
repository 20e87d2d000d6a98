"""uv run python -m benchmarks [accuracy] [model] [files] [growth] [startup] [sliders] [web] [building]"""

import sys

from benchmarks import accuracy, building, files, growth, model, sliders, startup, web

PARTS = {
    part.__name__.split(".")[1]: part.main for part in (accuracy, model, files, growth, startup, sliders, web, building)
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"Unknown benchmark {min(unknown)!r}. Choose from: {', '.join(PARTS)}.")
for name in sys.argv[1:] or PARTS:
    PARTS[name]()
    print(flush=True)
