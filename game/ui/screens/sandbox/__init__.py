"""The sandbox screen."""
