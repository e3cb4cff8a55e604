"""The shared board: its protocol, its server and the desktop client."""
