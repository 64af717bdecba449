"""Run the benchmarks, or the named ones: `python -m benchmarks engine load`."""

import subprocess
import sys

NAMES = ("engine", "reading", "exports", "notebook", "dashboard", "load")

if unknown := set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"No benchmark is called {', '.join(unknown)}. Choose from: {', '.join(NAMES)}.")
for name in sys.argv[1:] or NAMES:
    print(f"\n## {name}", flush=True)
    # Each in a process of its own, so that none inherits another's memory or threads.
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
