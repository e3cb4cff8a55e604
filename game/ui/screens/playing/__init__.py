"""The one screen on which a run is played, its two rigs, and the parts of its HUD."""
