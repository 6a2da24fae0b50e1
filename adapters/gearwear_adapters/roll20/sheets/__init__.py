"""One module for each character sheet."""
