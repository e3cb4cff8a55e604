"""What the modes share: a run, creatures, catches, the ground, scenery and the steering of bots."""
