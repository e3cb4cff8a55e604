"""Starting and ending Arcade's runs against what the player has stored, so that no run's score is lost."""

from game.modes.arcade.lands import FINDS
from game.modes.arcade.session import STARTING_HANDS, USUAL_HAND, ArcadeSession
from game.modes.endless.endless_run import today
from game.sim.events import Lost
from game.store.arcade_records import ArcadeRecords, ArcadeScore
from game.store.arcade_run import SavedRun, UnfinishedRun


class ArcadeKeeper:
    """Holds Arcade's records and its unfinished run."""

    def __init__(self) -> None:
        self.records, self.unfinished = ArcadeRecords(), UnfinishedRun()
        self._ended: ArcadeSession | None = None

    @property
    def is_new_player(self) -> bool:
        return not (self.records.is_taught or self.records.table or self.unfinished.run)

    @property
    def open_hands(self) -> list[str]:
        found = len(FINDS.keys() & self.records.finds)
        return [name for name, hand in STARTING_HANDS.items() if hand.finds <= found]

    @property
    def hand(self) -> str:
        return self.records.hand if self.records.hand in self.open_hands else USUAL_HAND

    def begin(self, seed: int | None = None, is_daily: bool = False) -> ArcadeSession:
        """Starts a run. One that was unfinished ends, and its score is kept."""
        if self.unfinished.run:
            self.end(self.unfinished.run.resumed())
        teaches = not self.records.is_taught and not is_daily and seed is None
        return ArcadeSession.begin(today(), seed, is_daily, self.hand, teaches)

    def keep(self, session: ArcadeSession) -> None:
        """Saves a run to be resumed, or ends it if it is lost. One that is still in its lessons is let go."""
        if isinstance(session.run.outcome, Lost):
            self.end(session)
        elif session is not self._ended:
            self._keep_learning(session)
            if session.run.progress.seconds and not session.run.is_peaceful:
                self.unfinished.keep(SavedRun.of(session))

    def end(self, session: ArcadeSession) -> None:
        """Records a run's score, after which it cannot be resumed."""
        if session is not self._ended:
            self._ended = session
            self._keep_learning(session)
            if session.run.progress.score:
                self.records.add_score(_score_of(session))
            self.unfinished.keep(None)

    def rank_of(self, session: ArcadeSession) -> int | None:
        """An ended run's place in the high scores, counting from 1."""
        score, table = _score_of(session), self.records.table
        return table.index(score) + 1 if score in table else None

    def take_notices(self) -> list[str]:
        notices = self.records.notices + self.unfinished.notices
        self.records.notices.clear()
        self.unfinished.notices.clear()
        return notices

    def _keep_learning(self, session: ArcadeSession) -> None:
        self.records.add_finds(session.run.progress.finds)
        if session.tutorial and not session.run.is_peaceful:
            self.records.note_taught()


def _score_of(session: ArcadeSession) -> ArcadeScore:
    progress = session.run.progress
    return ArcadeScore(
        points=progress.score,
        guardians=progress.guardians,
        seconds=int(progress.seconds),
        seed=session.run.seed,
        day=session.day,
        is_daily=session.is_daily,
        is_assisted=session.is_assisted,
    )
