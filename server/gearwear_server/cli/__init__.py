"""The `gearwear` command. `main` lists its subcommands."""
