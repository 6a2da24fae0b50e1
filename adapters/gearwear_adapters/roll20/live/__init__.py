"""What the Mod script relays from a game in progress, and what it means."""
