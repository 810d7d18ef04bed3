"""Algorithms, examples, routes and commands plug in by being a module of the right package."""

import importlib
import pkgutil
from typing import Any


def collect(package: str, attribute: str) -> list[Any]:
    """That attribute of every module in the package that has it, in the order of their names."""
    found = pkgutil.iter_modules(importlib.import_module(package).__path__)
    modules = [importlib.import_module(f"{package}.{module.name}") for module in found]
    return [getattr(module, attribute) for module in modules if hasattr(module, attribute)]
