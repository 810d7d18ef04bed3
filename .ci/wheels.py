"""Checks with uv's resolver that the app installs on each system and Python from wheels alone."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
# For each system: the Pythons on which the app installs, and those on which it gets numba too.
SYSTEMS = {
    "x86_64-manylinux_2_28": (PYTHONS, PYTHONS),
    "aarch64-manylinux_2_28": (PYTHONS, PYTHONS),
    "aarch64-apple-darwin": (PYTHONS, PYTHONS),
    "x86_64-apple-darwin": (PYTHONS, []),
    "x86_64-pc-windows-msvc": (PYTHONS, PYTHONS),
    "aarch64-pc-windows-msvc": (PYTHONS[:-1], PYTHONS[1:-1]),  # python-calamine has no wheel for 3.15 here.
}


def fault(system: str, python: str) -> str:
    """Return what is wrong on that system and Python, or an empty text."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "-c", "constraints.txt"]
    target = ["--only-binary", ":all:", "--python-platform", system, "--python-version", python]
    resolved = subprocess.run([*command, *target], cwd=ROOT, capture_output=True, text=True)
    if resolved.returncode:
        return f"{system}, Python {python}: {resolved.stderr}"
    has_numba = "\nnumba==" in resolved.stdout
    if has_numba != (python in SYSTEMS[system][1]):
        return f"{system}, Python {python}: numba is {'not expected' if has_numba else 'missing'}."
    return ""


cases = [(system, python) for system, (pythons, _) in SYSTEMS.items() for python in pythons]
with ThreadPoolExecutor(4) as pool:
    faults = list(filter(None, pool.map(lambda case: fault(*case), cases)))
if faults:
    sys.exit("\n".join(faults))
print(f"All {len(cases)} pairs of a system and a Python have their wheels.")
