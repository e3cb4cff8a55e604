"""The settings screen: its pages, and the two kinds of row on them."""
