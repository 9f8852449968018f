"""What a process uses, from Linux's /proc."""

import re
import statistics
from pathlib import Path


def megabytes(pid):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def cpu_seconds(pid):
    return (
        sum(int(path.read_text().split()[0]) for path in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9
    )


def p95(values):
    return statistics.quantiles(values, n=20, method="inclusive")[-1]


def report(what, measured, target):
    print(f"| {what} | {measured} | {target} |", flush=True)
