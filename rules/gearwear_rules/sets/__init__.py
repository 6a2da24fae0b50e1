"""The rule sets that ship with Gearwear, one module each."""
