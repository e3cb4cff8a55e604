"""Pattern files in and out, and the pattern library."""
