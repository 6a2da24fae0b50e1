"""The commands of `gearwear`, one to a module."""
