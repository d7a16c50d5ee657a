"""Each public name says what it promises."""

import ast
import inspect
from itertools import pairwise
from pathlib import Path

import pytest

from engine import blocks, coach, words


def documented_values(package):
    """Those whose assignment is followed by a docstring."""
    for path in Path(package.__file__).parent.glob('*.py'):
        for line, following in pairwise(ast.parse(path.read_text('utf-8')).body):
            if isinstance(line, ast.Assign | ast.AnnAssign) and isinstance(following, ast.Expr):
                yield ast.unparse(line.targets[0] if isinstance(line, ast.Assign) else line.target)


def undocumented(name, thing):
    node = ast.parse(inspect.getsource(thing)).body[0]
    methods = [one for one in node.body if isinstance(one, ast.FunctionDef)] if isinstance(node, ast.ClassDef) else []
    return [f'{name}: {one.name}' for one in (node, *methods) if one.name[0] != '_' and not ast.get_docstring(one)]


@pytest.mark.parametrize('package', [blocks, coach, words])
def test_every_public_name_has_a_docstring(package):
    values, missing = set(documented_values(package)), []
    for name in set(package.__all__) - values:
        thing = getattr(package, name)
        missing += undocumented(name, thing) if getattr(thing, '__module__', '').startswith('engine') else [name]
    assert missing == []
