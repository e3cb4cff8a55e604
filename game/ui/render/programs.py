"""Shader programs, each compiled once for a window and a choice of switches."""

import re
from collections.abc import Mapping
from functools import lru_cache

from arcade.gl import Context

from game.resources import ASSETS

Uniforms = Mapping[str, float | tuple[float, ...]]


class Program:
    def __init__(self, context: Context, name: str, switches: tuple[str, ...]) -> None:
        vertex, fragment = (_switched(_source(f"{name}.{stage}"), switches) for stage in ("vert", "frag"))
        self.compiled = context.program(vertex_shader=vertex, fragment_shader=fragment)
        self._values: dict[str, object] = {}

    def set(self, uniforms: Uniforms) -> None:
        for name, value in uniforms.items():
            if self._values.get(name) != value:
                self._values[name] = value
                self.compiled.set_uniform_safe(name, value)  # Each choice of switches leaves some out.


@lru_cache(maxsize=64)
def program_for(context: Context, name: str, *switches: str) -> Program:
    """The shaders of that name in assets/shaders, with each switch defined."""
    return Program(context, name, switches)


def _switched(source: str, switches: tuple[str, ...]) -> str:
    version, body = source.split("\n", 1)
    return "\n".join([version, *(f"#define {switch}" for switch in switches), body])


def _source(file: str) -> str:
    text = (ASSETS / "shaders" / file).read_text("utf-8")
    return re.sub(r'#include "(.+)"', lambda match: _source(match[1]), text)
