"""`python -m tests.bench [NAME...]` prints each figure beside its target, and fails if one is missed."""

import sys
from importlib import import_module
from pathlib import Path

missed = 0
for name in sys.argv[1:] or sorted(path.stem for path in Path(__file__).parent.glob("[!_]*.py")):
    benchmark = import_module(f"tests.bench.{name}")
    print(f"\n{name}: {benchmark.__doc__}")
    for what, figure, unit, target in benchmark.measure():
        over = target is not None and figure > target
        missed += over
        verdict = "" if target is None else f"{'MISSES' if over else 'within'} {target:g}"
        print(f"  {what:<68}{figure:>9.3f} {unit:<3} {verdict}", flush=True)
sys.exit(bool(missed))
