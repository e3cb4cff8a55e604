"""The sandbox: a session with history, selections and random fills."""
