"""Mesa forgives more than some players' drivers, so glslang checks every variant of every shader."""

import re
import subprocess
from itertools import product

import pytest

from game.resources import ASSETS

SHADERS = ASSETS / "shaders"
SWITCH = re.compile(r"^#define (\w+) 0\b", re.MULTILINE)
pytestmark = pytest.mark.slow


def variants_of(path):
    source = re.sub(
        r"#include :shaders:(\S+)", lambda name: (SHADERS / name[1]).read_text(), path.read_text()
    )
    names = SWITCH.findall(path.read_text())
    for values in product("01", repeat=len(names)):
        text = source
        for name, value in zip(names, values, strict=True):
            text = text.replace(f"#define {name} 0", f"#define {name} {value}")
        yield "".join(values), text


@pytest.mark.parametrize(
    "path", sorted([*SHADERS.glob("*.frag"), *SHADERS.glob("*.vert")]), ids=lambda path: path.name
)
def test_every_variant_compiles_strictly(path, tool, tmp_path):
    for values, text in variants_of(path):
        (tmp_path / f"v{values}{path.suffix}").write_text(text)
    result = subprocess.run(
        [tool("glslangValidator"), *tmp_path.glob("v*")], capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, result.stdout
