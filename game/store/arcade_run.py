"""Arcade's unfinished runs, kept in `arcade-run.json`.

A save keeps the cells, the creatures and all that was earned, but not the wake or what was in the air.
Rocks come from the seed again. A guardian that was awake starts again, less the cores that were caught.
"""

import secrets
from collections.abc import Container
from datetime import date
from typing import Annotated, Any
from warnings import warn

from pydantic import AfterValidator, Field, FiniteFloat, NonNegativeInt, PositiveInt, model_validator

from game.errors import LifewakeError
from game.formats.files import parse_pattern
from game.formats.library import library_files
from game.formats.rle import write_rle
from game.life.color.codes import CODES, name_of
from game.life.grid import Grid
from game.life.rules.rule import LIFE
from game.modes.arcade import tuning
from game.modes.arcade.lands import CREATURES
from game.modes.arcade.progress import RunProgress
from game.modes.arcade.run import ArcadeRun
from game.modes.arcade.session import ArcadeSession
from game.modes.arcade.throws import Item
from game.modes.arcade.tutorial import LESSONS, Tutorial
from game.modes.arcade.upgrades import UPGRADES
from game.play.catches import MIXED_HUES
from game.play.creatures import Creature
from game.store.saved_file import SavedFile, Stored, Versioned

FORMAT = 2
_FARTHEST = 10**9
_SAFETY_TIME = 2.0  # after resuming


def _one_of(names: Container[str]) -> AfterValidator:
    def check(name: str) -> str:
        if name not in names:
            raise ValueError(f"there is no {name!r}")
        return name

    return AfterValidator(check)


def _is_a_board(rle: str) -> str:
    try:
        if parse_pattern(rle, warn).rule != LIFE:
            raise ValueError("its rule is not Life")
    except LifewakeError as error:
        raise ValueError(str(error)) from None
    return rle


_Number = Annotated[float, Field(ge=-_FARTHEST, le=_FARTHEST)]
_Seconds = Annotated[FiniteFloat, Field(ge=0)]
_Color = Annotated[str, _one_of(CODES)]
_Pattern = Annotated[str, _one_of(library_files())]
_Kind = Annotated[str, _one_of(CREATURES)]
_Upgrade = Annotated[str, _one_of(UPGRADES)]


class _SavedNumbers(Stored):
    """The fields of `RunProgress` that are plain numbers."""

    seconds: _Seconds
    light: Annotated[float, Field(gt=0, le=tuning.FULL_LIGHT)]
    mending: Annotated[float, Field(ge=0, le=1)]
    score: NonNegativeInt
    chain: NonNegativeInt
    chain_left: _Seconds
    guardians: Annotated[int, Field(ge=0, le=10_000)]
    land_began: _Seconds
    loops: NonNegativeInt
    fire: NonNegativeInt
    mixed: NonNegativeInt
    best_catch: NonNegativeInt


class SavedRun(Stored):
    """One unfinished run."""

    id: str  # new with each save, so that two copies of the game never replace each other's
    seed: str
    day: date
    is_daily: bool
    is_assisted: bool
    lesson: Annotated[NonNegativeInt, Field(lt=len(LESSONS))] | None = None
    progress: _SavedNumbers
    rings: dict[Annotated[str, _one_of(MIXED_HUES)], NonNegativeInt]
    upgrades: list[_Upgrade]
    offer: list[_Upgrade]
    finds: list[str]
    place: tuple[_Number, _Number]
    hull: Annotated[PositiveInt, Field(le=9)]
    hits: NonNegativeInt
    hand: Annotated[list[tuple[_Pattern, _Color]], Field(max_length=tuning.HAND_SIZE)]
    creatures: Annotated[list[tuple[_Kind, _Number, _Number, _Color]], Field(max_length=100)]
    caught_cores: list[NonNegativeInt]
    farthest_ring: NonNegativeInt
    route: list[tuple[int, int]]
    chunks: Annotated[list[tuple[int, int]], Field(max_length=200)]
    board: Annotated[str, AfterValidator(_is_a_board)]  # as RLE

    @staticmethod
    def of(session: ArcadeSession) -> "SavedRun":
        run, progress = session.run, session.run.progress
        numbers = {name: getattr(progress, name) for name in _SavedNumbers.model_fields}
        return SavedRun.model_construct(
            id=secrets.token_hex(6),
            seed=run.seed,
            day=session.day,
            is_daily=session.is_daily,
            is_assisted=session.is_assisted,
            lesson=session.tutorial.number if session.tutorial and session.tutorial.lesson else None,
            progress=_SavedNumbers.model_construct(**numbers),
            rings=dict(progress.rings),
            upgrades=[each.name for each in progress.upgrades],
            offer=[each.name for each in run.offer],
            finds=sorted(progress.finds),
            place=tuple(run.flyer.position),
            hull=run.flyer.hull,
            hits=run.flyer.hits,
            hand=[(item.name, name_of(item.color)) for item in run.hands[run.flyer.key].items],
            creatures=[
                (each.name, *each.body.position, name_of(each.color)) for each in run.world.all(Creature)
            ],
            caught_cores=sorted(run.guardian.wounds),
            farthest_ring=run.farthest_land,
            route=list(run.route),
            chunks=sorted(run.chunks.loaded),
            board="".join(write_rle(run.world.grid)),
        )

    def resumed(self) -> ArcadeSession:
        rings = {hue: self.rings.get(hue, 0) for hue in MIXED_HUES}
        progress = RunProgress(**dict(self.progress), rings=rings, finds=set(self.finds))
        run = ArcadeRun(self.seed, (), Grid.of(parse_pattern(self.board, warn)), self.place, progress)
        run.chunks.restore(self.chunks)
        for name in dict.fromkeys(self.upgrades):
            run.grant(UPGRADES[name])
        run.offer = [UPGRADES[name].card for name in self.offer]
        run.flyer.hull, run.flyer.hits, run.flyer.safe_for = self.hull, self.hits, _SAFETY_TIME
        run.hands[run.flyer.key].items = [Item(name, CODES[color]) for name, color in self.hand]
        run.guardian.wounds, run.farthest_land = set(self.caught_cores), self.farthest_ring
        run.route = list(self.route)
        for kind, x, y, color in self.creatures:
            run.world.add(CREATURES[kind].at((x, y), CODES[color]))
        tutorial = None if self.lesson is None else Tutorial(run, self.lesson)
        return ArcadeSession(run, self.day, self.is_daily, self.is_assisted, tutorial, self.id)


class _RunFile(Versioned):
    """The contents of `arcade-run.json`."""

    runs: list[SavedRun]

    @model_validator(mode="before")
    @staticmethod
    def _from_format_1(saved: dict[str, Any]) -> dict[str, Any]:
        """It had one `run`, or none."""
        if saved["format"] > 1:
            return saved
        return {"format": FORMAT, "runs": [] if saved["run"] is None else [{"id": "1", **saved["run"]}]}


class SavedRuns:
    """The runs that can be resumed, newest first."""

    def __init__(self) -> None:
        self.notices: list[str] = []
        self._file = SavedFile("arcade-run", _RunFile.model_construct(format=FORMAT, runs=[]), self.notices)
        self.refresh = self._file.refresh

    @property
    def runs(self) -> list[SavedRun]:
        return self._file.now.runs

    def replace(self, old_id: str | None, new: SavedRun | None) -> None:
        """Takes out one save and puts in another, and leaves those of other copies of the game."""

        def replaced(saved: _RunFile) -> _RunFile:
            others = [run for run in saved.runs if run.id != old_id]
            return saved.model_copy(update={"runs": [new, *others] if new else others})

        self._file.change(replaced)
