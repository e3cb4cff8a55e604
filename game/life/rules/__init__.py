"""Rules as values, and how they are parsed, named and edited."""
