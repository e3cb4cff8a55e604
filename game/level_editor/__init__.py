"""A level that is being made, which joins the sandbox's editing to the campaign's levels."""
