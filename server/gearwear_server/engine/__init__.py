"""The engine, which answers requests. It is synchronous and does no I/O."""
