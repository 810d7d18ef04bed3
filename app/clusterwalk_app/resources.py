"""Where the templates, static files, lessons and manual are."""

from importlib.metadata import distribution
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_CHECKOUT = _PACKAGE.parent.parent
# An editable install's bundled copies go stale, so the checkout's come first.
_ROOT = _CHECKOUT if (_CHECKOUT / "algorithms" / "clusterwalk").is_dir() else _PACKAGE / "bundled"

TEMPLATES = _ROOT / "templates"
STATIC = _ROOT / "static"
LESSONS = _ROOT / "lessons"
MANUAL = _ROOT / "docs"
PLOTLY_BUNDLE = Path(str(distribution("plotly").locate_file("plotly/package_data/plotly.min.js")))
