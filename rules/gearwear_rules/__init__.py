"""The wear and repair rules. Pure: no I/O, no clock, no global random, no tabletop names."""
