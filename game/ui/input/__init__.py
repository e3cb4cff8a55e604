"""From keys and buttons to named intents, and from those to commands."""
