"""The shared board's server."""
