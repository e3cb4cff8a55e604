"""The window, and the services that every screen shares."""
