"""An upgrade, a creature, a guardian and a land are each one piece of code, and a run takes any of them."""

from dataclasses import replace

from game.modes.arcade.throws import Item

from game.life.color.codes import CODES
from game.modes.arcade import lands
from game.modes.arcade.events import GuardianBeaten, GuardianWoke, Unpacked
from game.modes.arcade.guardian import Guardian
from game.modes.arcade.progress import Card
from game.modes.arcade.proof import run_before_guardian
from game.modes.arcade.upgrades import Echo, Upgrade
from game.play.creatures import Creature
from game.sim.commands import Command
from game.sim.events import Dashed, Hurt
from game.sim.wake import circle
from tests.modes.arcade.field import Field
from tests.sim.flight import Flight


class Shockwave(Upgrade):
    card = Card("SHOCKWAVE", "orange", "Shockwave", "A dash catches what is near.", "o")

    def react(self, event, events):
        if isinstance(event, Dashed):
            events.append(self._catch_inside(circle(event.place, 25)))


class Wasp(Creature):
    name = "wasp"

    def behave(self, world, flyer, toward, events):
        self.head(toward, 30)
        if self.touches(flyer):
            flyer.hurt(world.fire, self.body.position, self.name, events)


class Sphinx(Guardian):
    """It is beaten by keeping a wasp company for ten generations."""

    name, hint, lane, status, woke_at = "The Sphinx", "Wait.", lands.LANDS[0].guardian.lane, "wait", None

    @property
    def targets(self):
        return self.world.all(Wasp)

    @property
    def is_beaten(self):
        return self.woke_at is not None and self.world.grid.generation >= self.woke_at + 10

    def wake(self):
        self.woke_at = self.world.grid.generation
        self.world.add(Wasp.at(self.site.at, CODES["red"]))


def test_a_new_upgrade_s_catch_is_scored_and_names_its_cause():
    field = Field(("pulsar", (-14, 0), "red"), upgrades=[Shockwave])
    field.fly(0.1, Command((1, 0), dash=True))
    (caught,) = field.caught
    assert (caught.cause, caught.finds, caught.points) == ("SHOCKWAVE", ("pulsar",), field.progress.score)


def test_a_new_creature_goes_for_the_nearest_flyer_and_is_named_in_the_loss():
    field = Field(players=2)
    field.world.flyer_of(1).hull = 1
    field.world.add(Wasp.at((0, 30), CODES["red"]))
    field.fly(4)
    assert [hurt.actor for hurt in field.seen(Hurt)] == [1]
    assert field.run.outcome.cause == "A wasp took your last hull point."


def test_a_new_land_s_guardian_is_beaten_by_its_own_rule(monkeypatch):
    monkeypatch.setattr(
        lands, "LANDS", (replace(lands.LANDS[0], name="The Desert", guardian=Sphinx), *lands.LANDS)
    )
    run = run_before_guardian(1, 0)
    flight = Flight(run.world, run.tick)
    flight.fly(1.3, Command(run.goal - run.flyer.position, shielded=True))
    flight.fly(1.5, Command(shielded=True))
    assert (run.land.name, len(flight.seen(GuardianWoke))) == ("The Desert", 1)
    assert ([each.name for each in flight.seen(GuardianBeaten)], run.progress.guardians) == (
        ["The Sphinx"],
        1,
    )


def test_two_players_each_throw_from_their_own_hand_and_have_their_own_upgrades():
    field = Field(hand=[Item("block", CODES["red"])], upgrades=[Echo], players=2)
    field.events += field.run.tick({1: Command(aim=(0, 40), throw=True)})
    field.fly(0.6)
    assert [each.actor for each in field.seen(Unpacked)] == [1]
    assert [len(hand.items) for hand in field.run.hands.values()] == [1, 0]
    field.circle(15)
    assert (field.progress.loops, [len(echo._due) for echo in field.run.upgrades]) == (2, [1, 1])
