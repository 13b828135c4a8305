"""Makes the names in `teller.aliases` work. Nothing is imported until someone asks for it."""

import sys
from collections.abc import Callable, Sequence
from functools import partial, wraps
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from operator import attrgetter
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from teller.aliases import ALIASES


def install() -> None:
    sys.meta_path.insert(0, _Finder())


def _became_package(module: str) -> bool:
    return ALIASES.get(module, "").startswith(f"{module}.")


def _old_names() -> dict[str, dict[str, str]]:
    """For each of today's modules, the names and arguments that it once had, and what they are now."""
    found: dict[str, dict[str, str]] = {module: {} for module in ALIASES if _became_package(module)}
    for old, new in ALIASES.items():
        module, _, name = old.partition(":")
        if name:
            found.setdefault(ALIASES.get(module, module), {})[name] = new
    return found


_OLD_NAMES = _old_names()


class _Finder(MetaPathFinder):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if fullname in ALIASES and not _became_package(fullname):
            return ModuleSpec(fullname, _MovedModule())
        if fullname in _OLD_NAMES and (spec := PathFinder.find_spec(fullname, path)) and spec.origin:
            spec.loader = _WithOldNames(fullname, spec.origin)
            return spec
        return None


class _MovedModule(Loader):
    def exec_module(self, module: ModuleType) -> None:
        """Both paths give the one module, so classes and caches are not made twice."""
        sys.modules[module.__name__] = import_module(ALIASES[module.__name__])


class _WithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_by_old_name, self.name)
        for old, new in _OLD_NAMES[self.name].items():
            name, _, argument = old.removesuffix(")").partition("(")
            if argument:
                _accept(module, name, argument, new)


def _by_old_name(module: str, name: str) -> Any:
    if name in _OLD_NAMES[module]:
        return resolve_name(_OLD_NAMES[module][name])
    # While the new module is being imported, Python asks its package for submodules in this way.
    if _became_package(module) and not PathFinder.find_spec(name, sys.modules[module].__path__):
        return getattr(import_module(ALIASES[module]), name)
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


def _accept(module: ModuleType, path: str, old: str, new: str) -> None:
    """Lets a function or a record be called with an argument's old name. A record's field answers to both."""
    thing = attrgetter(path)(module)
    if isinstance(thing, type):
        setattr(thing, old, property(attrgetter(new)))
        path += ".__init__"
    owner, _, name = path.rpartition(".")
    setattr(
        attrgetter(owner)(module) if owner else module, name, _renaming(attrgetter(path)(module), old, new)
    )


def _renaming(function: Callable[..., Any], old: str, new: str) -> Callable[..., Any]:
    @wraps(function)
    def call(*arguments: Any, **named: Any) -> Any:
        if old in named:
            named[new] = named.pop(old)
        return function(*arguments, **named)

    return call
