"""The Gearwear server: protocol, worlds, store and command line."""
