"""`python -m tests.simulation SEED` plays one schedule, and prints its steps and its faults."""

import sys

from tests.simulation import network, schedule

with network.browsers() as command:
    log, faults = schedule.run(command, int(sys.argv[1]))
print(*log, "", *faults or ["No fault."], sep="\n")
sys.exit(bool(faults))
