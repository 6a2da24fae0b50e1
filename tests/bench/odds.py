"""`gearwear odds` as a process, for the slowest of each rule set's presets, kinds and routines."""

import subprocess
import sys
from itertools import product
from time import perf_counter

from gearwear_rules import registry
from gearwear_rules.engine import new_gear
from gearwear_rules.life import Routine, life

SUBJECTS = [
    *(("firearm", None, {"rounds": rounds}) for rounds in (0, 1, 10, 300)),
    ("electronics", None, {"hours": 8}),
    *(("vehicle", "very_large", {"km": km, "off_road": rough}) for km in (7, 333) for rough in (False, True)),
]


def seconds(work):
    start = perf_counter()
    work()
    return perf_counter() - start


def trial(ruleset, preset, subject, maintained, environment):
    kind, size, daily = subject
    rules = registry.load(ruleset, preset=preset)
    gear = new_gear(rules, kind, traits={"size": size})
    gear.environment = environment
    flags = ["--preset", preset, "--kind", kind, "--environment", environment]
    flags += ["--maintained" if maintained else "--neglected", *["--trait", f"size={size}"] * bool(size)]
    for name, value in daily.items():
        flags += ["--off-road"] * value if name == "off_road" else [f"--{name}-a-day", str(value)]
    return seconds(lambda: life(rules, gear, routine=Routine(**daily, maintained=maintained))), flags


def measure():
    for ruleset, rules in registry.rule_sets().items():
        cases = list(product(registry.presets(rules), SUBJECTS, (False, True), ("field", "extreme")))
        _, flags = max(trial(ruleset, *case) for case in cases)
        command = [sys.executable, "-m", "gearwear_server", "odds", "--ruleset", ruleset, *flags]
        took = seconds(lambda command=command: subprocess.run(command, check=True, capture_output=True))
        yield f"{ruleset}, slowest of {len(cases)}", took, "s", 2
