"""Where machine code is kept from one run of a program to the next."""

import os
from pathlib import Path

FOLDER_VARIABLE = "NUMBA_CACHE_DIR"


def cache_folder() -> Path:
    """Return the folder for the entries: in the user's cache, unless NUMBA_CACHE_DIR names another place."""
    import platformdirs  # It is needed only together with numba.

    chosen = os.environ.get(FOLDER_VARIABLE)
    ours = Path(chosen, "clusterwalk") if chosen else platformdirs.user_cache_path("clusterwalk")
    return ours / "kernels"
