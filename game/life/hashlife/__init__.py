"""The HashLife engine. Read `nodes.py` first."""
