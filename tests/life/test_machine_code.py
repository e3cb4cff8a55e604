"""The kernels as this processor, and others, run them."""

import os
import platform
import subprocess
import sys

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.longest]

PROGRAM = """
from game import load
from game.life.tiles.step import _advance

board = load("acorn")
board.step(5206)
print(board.population)
print(_advance.inspect_asm(_advance.signatures[0]))
"""


@pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="it reads x86 instructions")
def test_a_processor_without_avx512_gets_vector_code_and_the_same_result(tmp_path):
    plain = {"NUMBA_CPU_NAME": "x86-64", "NUMBA_CPU_FEATURES": "+sse2", "NUMBA_CACHE_DIR": str(tmp_path)}
    output = subprocess.check_output([sys.executable, "-c", PROGRAM], env=os.environ | plain, text=True)
    population, code = output.split("\n", 1)
    assert population == "633"
    assert code.count("psllq") >= 8  # a band's eight rows move two at a time
    assert "zmm" not in code
