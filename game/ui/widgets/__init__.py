"""Buttons, dialogs and other controls."""
