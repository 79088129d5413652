"""An editor, which reads the source without running it, can show help for every public callable."""

import inspect
from pathlib import Path

import jedi
import pytest

import jumpbfs
from jumpbfs import fast, pure

PROJECT = jedi.Project(Path(__file__).parent, added_sys_path=[Path(jumpbfs.__file__).parents[1]])


def public_callables(module):
    """Each one's dotted name and the object, with the public methods of classes."""
    for name in module.__all__:
        value = getattr(module, name)
        if callable(value):
            yield f"{module.__name__}.{name}", value
        if inspect.isclass(value) and not issubclass(value, tuple | Exception):
            for member, method in inspect.getmembers(value, callable):
                if not member.startswith("_"):
                    yield f"{module.__name__}.{name}.{member}", method


CALLABLES = dict(found for module in (jumpbfs, fast, pure) for found in public_callables(module))


@pytest.mark.parametrize("name", CALLABLES)
def test_jedi_finds_the_docstring(name):
    code = f"import jumpbfs.fast, jumpbfs.pure\n{name}"
    script = jedi.Script(code, project=PROJECT, environment=jedi.InterpreterEnvironment())
    shown = {found.docstring(raw=True) for found in script.infer()}
    assert inspect.cleandoc(CALLABLES[name].__doc__) in shown
