"""Pure mappings from tabletop data to gear."""
