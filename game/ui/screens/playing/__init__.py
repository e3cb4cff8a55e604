"""What levels and endless mode share: the character, its camera and its HUD."""
