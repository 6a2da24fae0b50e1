"""1,000 kills at random moments, under four tables that resend."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.kills import survive


def measure():
    with TemporaryDirectory() as folder:
        sent, resent, wrong = survive(Path(folder), 1000)
        checked = subprocess.run([sys.executable, "-m", "gearwear_server", "check", "--data", folder])
    yield "events", sent, "", None
    yield "resent", resent, "", None
    yield "lost or doubled", wrong, "", 0
    yield "exit status of gearwear check", checked.returncode, "", 0
