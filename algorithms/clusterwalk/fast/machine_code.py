"""The cache on disk that keeps compiled kernels from one run of a program to the next.

Numba's own cache watches only the file in which a kernel is defined, so after an upgrade it can serve code
that was compiled from an older version of another file. Here each entry is one file, which is named by a hash
of everything that went into it. Copies of the library share the entries for which their sources agree.
"""

import hashlib
import os
import pickle
import sys
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from clusterwalk.fast.cache_folder import cache_folder

# One version of the library has a few dozen entries, so this leaves room for several versions at once.
MOST_ENTRIES = 400
_TOOL_VERSIONS = (sys.implementation.cache_tag, numba.__version__, llvmlite.__version__, np.__version__)


class MachineCodeCache(NullCache):
    """The entries of one kernel. Numba calls `load_overload` before it compiles, and `save_overload` after.

    An entry is written whole or not at all, and is read in one go. Any process may therefore delete any entry
    at any time, and the worst that follows is that the kernel is compiled again.
    """

    def __init__(self, name: str, fingerprint: str) -> None:
        self._name = name
        self._fingerprint = fingerprint

    def has(self, signature: Any, codegen: Any) -> bool:
        return os.access(self._path(signature, codegen), os.R_OK)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
        path = self._path(sig, target_context.codegen())
        try:
            parts = pickle.loads(path.read_bytes())
        except (OSError, EOFError, pickle.UnpicklingError):
            return None
        with suppress(OSError):
            os.utime(path)  # This marks the entry as recently used.
        return CompileResult._rebuild(target_context, *parts)

    def save_overload(self, sig: Any, cres: Any) -> None:
        if cres.library.has_dynamic_globals:  # The code holds addresses that only this process can use.
            return
        path = self._path(sig, cres.codegen)
        draft = path.with_name(uuid.uuid4().hex)
        with suppress(OSError):  # Where the folder cannot be written, each process compiles for itself.
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            draft.write_bytes(dumps(cres._reduce()))
            draft.replace(path)
            _evict_least_recently_used(path.parent)

    def _path(self, signature: Any, codegen: Any) -> Path:
        processor = codegen.magic_tuple()
        key = repr((self._name, self._fingerprint, str(signature), processor, _TOOL_VERSIONS))
        return (
            cache_folder()
            / f"{self._name.rpartition('.')[2]}-{hashlib.sha256(key.encode()).hexdigest()[:32]}"
        )


def _evict_least_recently_used(folder: Path) -> None:
    newest_first = sorted(folder.glob("[!.]*"), key=lambda path: path.stat().st_mtime, reverse=True)
    for path in newest_first[MOST_ENTRIES:]:
        path.unlink(missing_ok=True)
