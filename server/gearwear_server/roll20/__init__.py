"""Live play on Roll20."""
