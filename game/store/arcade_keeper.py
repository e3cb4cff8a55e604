"""Starting and ending Arcade's runs against what the player has stored, so that no run's score is lost."""

from functools import partial

from game.modes.arcade.lands import FINDS
from game.modes.arcade.session import STARTING_HANDS, USUAL_HAND, ArcadeSession
from game.play.run import today
from game.sim.events import Lost
from game.store.arcade_run import SavedRun, SavedRuns
from game.store.scores import ArcadeRecords, ArcadeScore


class ArcadeKeeper:
    """Arcade's records and its unfinished runs. There are several only if copies of the game ran at once."""

    def __init__(self) -> None:
        self.records, self._unfinished = ArcadeRecords(), SavedRuns()
        self._ended: ArcadeSession | None = None

    @property
    def saved_runs(self) -> list[SavedRun]:
        """The newest first."""
        return self._unfinished.runs

    @property
    def is_new_player(self) -> bool:
        return not (self.records.file.now.is_taught or self.records.file.now.runs or self.saved_runs)

    @property
    def open_hands(self) -> list[str]:
        found = len(FINDS.keys() & self.records.finds)
        return [name for name, hand in STARTING_HANDS.items() if hand.finds <= found]

    @property
    def hand(self) -> str:
        return hand if (hand := self.records.file.now.hand) in self.open_hands else USUAL_HAND

    def begin(self, seed: int | None = None, is_daily: bool = False, teaches: bool = False) -> ArcadeSession:
        teaches |= not self.records.file.now.is_taught and not is_daily and seed is None
        return ArcadeSession.begin(today(), seed, is_daily, self.hand, teaches)

    def end_saved_runs(self) -> None:
        """Ends those that the player has been shown, and keeps their scores."""
        shown = {saved.id for saved in self.saved_runs}
        self._unfinished.refresh()  # Another copy of the game may have gone on with one.
        for saved in self.saved_runs:
            if saved.id in shown:
                self.end(saved.resumed(), 1 if saved.is_from_first_rules else ArcadeRecords.rules)

    def keep(self, session: ArcadeSession) -> None:
        """Saves a run to be resumed, or ends it if it is lost."""
        if isinstance(session.run.outcome, Lost):
            self.end(session)
        elif session is not self._ended:
            self._keep_learning(session)
            saved = SavedRun.of(session)
            self._unfinished.replace(session.save_id, saved)
            session.save_id = saved.id

    def end(self, session: ArcadeSession, rules: int = ArcadeRecords.rules) -> None:
        """Records a run's score. Its save is removed only once that is safe."""
        if session is not self._ended:
            self._ended = session
            self._keep_learning(session)
            if session.run.progress.score:
                self.records.add(_score_of(session, rules))
            if session.save_id:
                self.records.file.once_saved(partial(self._unfinished.replace, session.save_id, None))

    def rank_of(self, session: ArcadeSession) -> int | None:
        return self.records.rank_of(_score_of(session, ArcadeRecords.rules))

    def take_notices(self) -> list[str]:
        notices = self.records.notices + self._unfinished.notices
        self.records.notices.clear()
        self._unfinished.notices.clear()
        return notices

    def _keep_learning(self, session: ArcadeSession) -> None:
        self.records.add_finds(session.run.progress.finds)
        if session.tutorial and not (session.run.is_peaceful or self.records.file.now.is_taught):
            self.records.file.set(is_taught=True)


def _score_of(session: ArcadeSession, rules: int) -> ArcadeScore:
    progress = session.run.progress
    return ArcadeScore(
        points=progress.score,
        guardians=progress.guardians,
        seconds=int(progress.seconds),
        seed=session.run.seed,
        rules=rules,
        day=session.day,
        is_daily=session.is_daily,
        is_assisted=session.is_assisted,
    )
