"""A digest of what a function does, which is the same in every process.

A pickle will not serve. It gives a module's function by name alone, so an edit would go unseen, and a
notebook's function with its cell's file name, so a restart would look like an edit.
"""

import copyreg
import functools
import hashlib
import site
import sys
import sysconfig
from collections.abc import Iterator, Mapping
from pathlib import Path
from types import CodeType, FunctionType, ModuleType

_LIBRARY_FOLDERS = [
    Path(folder).resolve()
    for folder in (sysconfig.get_path("stdlib"), site.getusersitepackages(), *site.getsitepackages())
]


class Fingerprint:
    """Follows the user's own code and the values that it reads. A library counts by name and version."""

    def __init__(self, value: object) -> None:
        self.own_modules: set[str] = set()
        self._open: list[int] = []
        self.digest = self._of(value)

    def _of(self, value: object) -> str:
        if id(value) in self._open:
            return f"cycle {self._open.index(id(value))}"
        self._open.append(id(value))
        if type(value) is bytes:
            content = value
        elif value is None or value is ... or type(value) in (bool, int, float, complex, str):
            content = ascii(value).encode()
        elif isinstance(value, set | frozenset):
            content = " ".join(sorted(map(self._of, value))).encode()
        else:
            content = " ".join(map(self._of, self._parts(value))).encode()
        self._open.pop()
        return f"{type(value).__name__}:{hashlib.sha256(content).hexdigest()}"

    def _parts(self, value: object) -> list[object]:
        match value:
            case list() | tuple() if type(value) in (list, tuple):
                return list(value)
            case Mapping() if type(value).__module__ == "builtins":
                return list(value.items())
            case CodeType():
                arguments = value.co_argcount, value.co_kwonlyargcount, value.co_varnames
                return [value.co_code, value.co_exceptiontable, value.co_consts, value.co_names, arguments]
            case FunctionType():
                return self._function_parts(value)
            case ModuleType():
                return _members(value) if self._owns(value.__name__) else _library(value.__name__)
            case type() if self._owns(value.__module__):
                return [value.__name__, value.__bases__, *_members(value)]
            case type():
                return [value.__qualname__, *_library(value.__module__)]
            case property():
                return [value.fget, value.fset]
            case functools.cached_property():
                return [value.func]
            case _ if hasattr(type(value), "__get__") and hasattr(value, "__wrapped__"):
                return [value.__wrapped__]  # A static method, a class method or a cached function.
        reducer = copyreg.dispatch_table.get(type(value))
        reduced = reducer(value) if reducer else value.__reduce_ex__(4)
        if isinstance(reduced, str):
            return [reduced]
        return [list(part) if isinstance(part, Iterator) else part for part in reduced]

    def _function_parts(self, function: FunctionType) -> list[object]:
        module = function.__globals__.get("__name__", "__main__")
        # A library's decorator holds the user's function in its closure.
        closure: list[object] = [cell.cell_contents for cell in function.__closure__ or ()]
        if not self._owns(module):
            return [function.__code__.co_qualname, *_library(module), *closure]
        names = sorted(_names(function.__code__) & function.__globals__.keys())
        read = {name: function.__globals__[name] for name in names}
        return [function.__code__, function.__defaults__, function.__kwdefaults__, read, *closure]

    def _owns(self, module: str) -> bool:
        own = is_own(module)
        if own:
            self.own_modules.add(module)
        return own


def is_own(module: str) -> bool:
    """Whether this is the user's script, notebook or source file, rather than something installed."""
    if module.partition(".")[0] == "boulevard":
        return False
    if module == "__main__" or module not in sys.modules:
        return True
    file = getattr(sys.modules[module], "__file__", None) or ""
    return file.endswith(".py") and not any(map(Path(file).resolve().is_relative_to, _LIBRARY_FOLDERS))


def _library(module: str) -> list[object]:
    package = sys.modules.get(module.partition(".")[0])
    return [module, str(getattr(package, "__version__", ""))]


def _members(holder: type | ModuleType) -> list[object]:
    """Leaves out what Python keeps there for itself, such as the file's name."""
    return [
        (name, value)
        for name, value in sorted(vars(holder).items())
        if isinstance(value, FunctionType) or not name.startswith(("__", "_abc_"))
    ]


def _names(code: CodeType) -> set[str]:
    inner = (_names(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return set(code.co_names).union(*inner)
