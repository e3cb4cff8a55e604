"""Shader programs, each compiled once for a window and a choice of switches."""

import re
from array import array
from functools import lru_cache

from arcade.gl import BufferDescription, Context, Program

from game.resources import ASSETS


@lru_cache(maxsize=64)
def program_for(context: Context, name: str, *switches: str) -> Program:
    """The shaders of that name in assets/shaders, with each switch defined."""
    version, body = _source(f"{name}.frag").split("\n", 1)
    fragment = "\n".join([version, *(f"#define {switch}" for switch in switches), body])
    return context.program(vertex_shader=_source(f"{name}.vert"), fragment_shader=fragment)


def unit_quad(context: Context) -> BufferDescription:
    return BufferDescription(context.buffer(data=array("f", [-1, -1, 1, -1, -1, 1, 1, 1])), "2f", ["corner"])


def _source(file: str) -> str:
    text = (ASSETS / "shaders" / file).read_text("utf-8")
    return re.sub(r'#include "(.+)"', lambda match: _source(match[1]), text)
