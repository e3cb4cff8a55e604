"""`lifewake verify`: proves levels by playing them."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.terminal import announce_compiling, notify, progress_bar, stopping_at_ctrl_c

if TYPE_CHECKING:
    from game.modes.campaign.level import Level
    from game.modes.campaign.proof import Proof


def verify(
    levels: Annotated[
        list[str] | None, typer.Argument(help="Ids or .toml files. With none, every level.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
) -> None:
    """Prove that levels can be won.

    It plays them with their solutions, unsteadily too, and with bots that should lose.
    """
    from game.modes.campaign.proof import MOST_BOT_WINS
    from game.modes.campaign.stages import stages

    with stopping_at_ctrl_c():
        announce_compiling()
        proofs = _prove_all(levels or [stage.id for stage in stages() if stage.id])
    print(json.dumps([asdict(proof) for proof in proofs]) if as_json else _table(proofs))

    faults = [f"{proof.level}: {fault}" for proof in proofs for fault in proof.faults]
    too_easy = [proof.level for proof in proofs if proof.greedy_wins or proof.random_wins]
    if len(too_easy) > MOST_BOT_WINS:
        faults.append(f"bots win more than {MOST_BOT_WINS} levels: {', '.join(too_easy)}")
    for fault in faults:
        notify(fault)
    raise typer.Exit(1 if faults else 0)


def _prove_all(names: list[str]) -> "list[Proof]":
    import multiprocessing
    import os
    import signal

    from game.modes.campaign.stages import find_stage

    work, proofs = [(name, find_stage(name).level) for name in names], []
    # Only this process hears Ctrl+C, and leaving the pool ends its workers.
    ignore_ctrl_c = signal.signal, (signal.SIGINT, signal.SIG_IGN)
    with (
        multiprocessing.Pool(min(len(work), os.cpu_count() or 1), *ignore_ctrl_c) as pool,
        progress_bar("Playing", len(work)) as show,
    ):
        for proof in pool.imap(_prove_one, work):
            proofs.append(proof)
            show(len(proofs))
    return proofs


def _prove_one(named: "tuple[str, Level]") -> "Proof":
    from game.modes.campaign.proof import prove

    return prove(*named)


def _table(proofs: "list[Proof]") -> str:
    def result(wins: bool) -> str:
        return "wins" if wins else "loses"

    rows = [("level", "solution", "medals", "seconds", "sloppy", "idle", "greedy", "random")]
    rows += [
        (
            proof.level,
            result(proof.solution_wins),
            str(len(proof.medals)),
            f"{proof.seconds:.0f}",
            f"{proof.sloppy_wins}/{proof.sloppy_runs}",
            result(proof.idle_wins),
            result(proof.greedy_wins),
            result(proof.random_wins),
        )
        for proof in proofs
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
