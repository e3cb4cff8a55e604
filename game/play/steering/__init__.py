"""How bots and solutions find their way, on foot and in flight."""
