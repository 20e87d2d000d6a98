"""uv run python -m benchmarks [accuracy] [model] [files] [growth] [startup] [sliders] [web]"""

import sys

from benchmarks import accuracy, model, sliders, web

PARTS = {
    "accuracy": accuracy.main,
    "model": model.against_sklearn,
    "files": model.own_data,
    "growth": model.growth,
    "startup": model.startup,
    "sliders": sliders.main,
    "web": web.main,
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"Unknown benchmark {min(unknown)!r}. Choose from: {', '.join(PARTS)}.")
for name in sys.argv[1:] or PARTS:
    PARTS[name]()
    print(flush=True)
