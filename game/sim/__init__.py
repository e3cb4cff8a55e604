"""The simulation: a world of cells and entities that takes commands and gives events. It has no window."""
