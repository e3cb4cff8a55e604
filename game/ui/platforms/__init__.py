"""Everything that the window does differently on Linux, Windows and macOS."""
