"""The window and all that is seen, heard and pressed. Lengths are in layout units, with y down."""
