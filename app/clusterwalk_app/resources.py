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
PROJECT = _ROOT / "pyproject.toml"
CONSTRAINTS = _ROOT / "constraints.txt"
PLOTLY_IN_PACKAGE = "plotly/package_data/plotly.min.js"
PLOTLY_BUNDLE = Path(str(distribution("plotly").locate_file(PLOTLY_IN_PACKAGE)))
# These two exist only in a static site: the instructor's lessons, and compiled templates and catalogues.
SITE_LESSONS = _ROOT / "site-lessons"
PREPARED = _ROOT / "prepared"
