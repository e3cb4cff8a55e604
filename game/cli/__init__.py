"""The command line. `commands.py` lists the commands. Heavy imports wait until a command runs."""
