"""Drawing a world of flyers: its fire, figures and effects."""
