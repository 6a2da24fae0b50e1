"""The engine: it takes a request, and returns a reply and what to store. It is synchronous and does no I/O.

A host calls `core.Engine`, and gives it a `journal.Store` to read. See docs/architecture.md.
"""
