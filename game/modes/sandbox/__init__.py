"""The sandbox's rules: sessions, history, selections, brushes and random fills."""
