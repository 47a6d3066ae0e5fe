"""Running a derivation file, and collecting the papers that it makes."""

from __future__ import annotations

import sys
import traceback
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from runpy import run_path

from pacproofs.documents.drafts import Outline
from pacproofs.documents.formulas import Mistake
from pacproofs.documents.model import Step
from pacproofs.documents.surroundings import Place
from pacproofs.outcome import Verdict

_FIXES = {
    "truth value of Relational": "Python cannot chain relations, or decide them in `and`, `if`, "
    'max or min: write "0 < x < 1" as a string, several relations as a list, and Max or Min',
    "operand type(s) for ^": "A power is ** in Python",
    "Cannot convert expression to float": "Take functions from sympy, not from math",
    "unexpected keyword argument 'where'": "Hypotheses go in given=",
    "'ResultBlock' object has no attribute": "A result has given, claim, states, chain, define and "
    "recurrence",
    "'Chain' object has no attribute": "A chain has le, lt, eq, ge and gt",
}
"""What to write instead, by the words of Python's or sympy's complaint."""


@dataclass
class Loaded:
    path: Path
    papers: list[Outline] = field(default_factory=list)
    error: Step | None = None
    """Why the file did not run to its end."""
    neighbours: list[str] = field(default_factory=list)
    """The files of the author's that it imported."""


_current: ContextVar[Loaded | None] = ContextVar("derivation being loaded", default=None)


def run_file(path: Path) -> Loaded:
    """Run the file as a module that can import its neighbours, writing nothing beside it."""
    loaded = Loaded(path)
    token = _current.set(loaded)
    name, folder = f"derivation {path.stem}", path.resolve().parent
    try:
        with _importing_from(folder, loaded.neighbours), chdir(Path.cwd()):
            _share(path, name)
            run_path(str(path), run_name=name)
    except (Exception, SystemExit) as error:
        loaded.error = _step_for(error, path)
    finally:
        _current.reset(token)
    return loaded


def _share(path: Path, running: str) -> None:
    """A neighbour that imports the file gets the names of this run, and starts no second paper."""
    if not path.stem.isidentifier() or path.stem in sys.modules:
        return
    spec = find_spec(path.stem)
    if spec and spec.origin and Path(spec.origin).resolve() == path.resolve():
        view = sys.modules[path.stem] = module_from_spec(spec)
        vars(view)["__getattr__"] = lambda name: getattr(sys.modules[running], name)


def register(paper: Outline) -> None:
    if loaded := _current.get():
        loaded.papers.append(paper)


def interruption(error: BaseException | None, result: str) -> Step | None:
    """The step that stands for an exception in a result's block, so that the file can go on."""
    loaded = _current.get()
    return (
        _step_for(error, loaded.path, result) if loaded and isinstance(error, Exception) else None
    )


def _step_for(error: BaseException, path: Path, result: str = "") -> Step:
    frames = traceback.extract_tb(error.__traceback__)
    places = [Place(frame.filename, frame.lineno or 1) for frame in frames]
    message = str(error) if isinstance(error, Mistake) else f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError) and error.filename:
        places.append(Place(error.filename, error.lineno or 1))
        message = f"{type(error).__name__}: {error.msg}"
    message += next((f". {fix}" for symptom, fix in _FIXES.items() if symptom in message), "")
    if isinstance(error, RecursionError) and result:
        message += ". sympy cannot simplify inside a result's block: do that before the block"
    folder = path.resolve().parent
    own = [place for place in places if Path(place.file).resolve().parent == folder]
    place = own[-1] if own else Place(str(path), 1)
    return Step("", place, None, "stopped", result, verdict=Verdict.ERROR, message=message)


@contextmanager
def _importing_from(folder: Path, imported: list[str]) -> Iterator[None]:
    """Modules from the folder, and from any that the file adds to the path, are forgotten after.

    A check then takes their functions along when it is sent to a worker that cannot import them.
    Their files are added to `imported`.
    """
    before, path, writing = set(sys.modules), list(sys.path), sys.dont_write_bytecode
    sys.path.insert(0, str(folder))
    sys.dont_write_bytecode = True
    try:
        yield
    finally:
        added = {folder, *(Path(entry).resolve() for entry in sys.path if entry not in path)}
        sys.path[:], sys.dont_write_bytecode = path, writing
        sys.path_importer_cache.pop(str(folder), None)
        for name in sorted(set(sys.modules) - before):
            if name.partition(".")[0] not in before and _comes_from(name, added):
                imported.append(str(sys.modules.pop(name).__file__))


def _comes_from(module: str, folders: set[Path]) -> bool:
    file = getattr(sys.modules[module], "__file__", None)
    if not file:
        return False
    home, package = Path(file).parent.resolve(), module.partition(".")[0]
    return any(home == folder or home.is_relative_to(folder / package) for folder in folders)
