"""Where a player's files go."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    home = os.environ.get("LIFEWAKE_HOME")
    return Path(home).expanduser() if home else platformdirs.user_data_path("lifewake", appauthor=False)
