"""Lazy proxies for libraries that are slow to import. A kit without a map loads none of them."""

import importlib
from typing import TYPE_CHECKING, Any

__all__ = ["np", "nx", "shapely"]


class _LazyModule:
    def __init__(self, module_name: str) -> None:
        self._module_name = module_name

    def __getattr__(self, name: str) -> Any:
        value = self.__dict__[name] = getattr(importlib.import_module(self._module_name), name)
        return value


if TYPE_CHECKING:
    import networkx as nx
    import numpy as np
    import shapely
else:
    np = _LazyModule("numpy")
    nx = _LazyModule("networkx")
    shapely = _LazyModule("shapely")
