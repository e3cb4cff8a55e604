"""Decorators that compile functions with numba, for any package that has a hot loop."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from game.life.kernel_cache import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])
Bytes = NDArray[np.uint8]

# numba turns a mix of uint64 and signed integers into floats, so use these beside a uint64.
ZERO = np.uint64(0)
ONE = np.uint64(1)

# Kernels never allocate. Without numba's runtime, passing an array costs no reference counting.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compiles a function that Python calls. It is cached on disk and releases the GIL."""
    usual_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache_folder())
    try:
        return cast(Function, numba.njit(cache=True, nogil=True, **_OPTIONS)(function))
    except RuntimeError:  # No folder can be written to: compile on every start.
        return cast(Function, numba.njit(nogil=True, **_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = usual_folder


def helper(function: Function, is_inlined: bool = False) -> Function:
    """Compiles a function that only kernels call."""
    compiled = numba.njit(no_cpython_wrapper=True, forceinline=is_inlined, **_OPTIONS)(function)
    # Left alone, numba compiles it once more for each constant that it is called with.
    typed = compiled.get_call_template
    compiled.get_call_template = lambda kinds, named: typed(tuple(map(numba.types.unliteral, kinds)), named)
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    """Compiles a helper for the innermost loops, where a call would cost more than the work."""
    return helper(function, is_inlined=True)
