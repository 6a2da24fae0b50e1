"""Real tabletop files. They are other people's data, so they lie beside the project, not in it."""

from pathlib import Path

import pytest

SAMPLES = Path(__file__).resolve().parents[2] / "shared" / "samples"


def sample(relative: str) -> Path:
    """The path of a sample, such as "foundry/dnd5e/5.3-item-pistol.json". Skips the test if it is absent."""
    path = SAMPLES / relative
    if not path.exists():
        pytest.skip(f"needs ../shared/samples/{relative}, which is not distributed with the project")
    return path
