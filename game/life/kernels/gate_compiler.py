"""Turns a rule's gates into one small function of machine code, which takes a few milliseconds.

The kernels call it through a pointer, so they need not be compiled again for each rule. Its gates stay in
registers, which is several times as fast as reading them from a list.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numba
from llvmlite import binding, ir
from numba.core import config
from numba.core.codegen import get_host_cpu_features

from game.life.kernels.array_struct import WORD
from game.life.kernels.bands import BAND, Rows, load_band, store_band
from game.life.kernels.instructions import instruction

Gate = tuple[int, int, int]  # the deciding wire, then the wires for no and for yes
_SIGNATURE = ir.FunctionType(ir.VoidType(), [WORD.as_pointer(), WORD, WORD])
_NAME = "gates"


class CompiledGates:
    """A rule's gates as machine code: a function of the wires and a range of rows.

    Its address is good for as long as this object lives.
    """

    def __init__(self, gates: dict[Gate, int], constants: dict[int, int], result: int, output: int) -> None:
        """`gates` gives each gate's own wire. Any other wire is a constant, or is read from memory."""
        binding.initialize_native_target()
        binding.initialize_native_asmprinter()
        machine = binding.Target.from_triple(binding.get_process_triple()).create_target_machine(
            cpu=config.CPU_NAME or binding.get_host_cpu_name(),
            features=get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES,
            opt=1,
            jit=True,
        )
        module = binding.parse_assembly(str(_module_for(gates, constants, result, output)))
        self._engine = binding.create_mcjit_compiler(module, machine)
        self._engine.finalize_object()
        self.address: int = self._engine.get_function_address(_NAME)


def _module_for(gates: dict[Gate, int], constants: dict[int, int], result: int, output: int) -> Any:
    function = ir.Function(module := ir.Module(), _SIGNATURE, _NAME)
    (wires, top, end), (entry, loop, done) = function.args, (function.append_basic_block() for _ in range(3))
    ir.IRBuilder(entry).branch(loop)
    builder = ir.IRBuilder(loop)
    y = builder.phi(WORD)
    values = {wire: ir.Constant(ir.VectorType(WORD, BAND), [bits] * BAND) for wire, bits in constants.items()}

    def value(wire: int) -> Any:
        if wire not in values:
            values[wire] = load_band(builder, wires, builder.add(y, WORD(wire)))
        return values[wire]

    for (decider, no, yes), wire in gates.items():
        values[wire] = builder.xor(
            value(no), builder.and_(value(decider), builder.xor(value(no), value(yes)))
        )
    store_band(builder, wires, builder.add(y, WORD(output)), value(result))
    following = builder.add(y, WORD(BAND))
    y.add_incoming(top, entry)
    y.add_incoming(following, loop)
    builder.cbranch(builder.icmp_signed("<", following, end), loop, done)
    ir.IRBuilder(done).ret_void()
    return module


def _call(builder: Any, address: Any, *arguments: Sequence[Any]) -> Any:
    builder.call(builder.inttoptr(address, _SIGNATURE.as_pointer()), arguments)
    return address


# Runs compiled gates on the rows from the first number up to the second, and on at least one band.
run_gates: Callable[[int, Rows, int, int], int] = instruction(numba.int64, _call)
