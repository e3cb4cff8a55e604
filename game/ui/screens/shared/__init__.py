"""A shared board in the window: hosting one, joining one, and playing on it."""
