"""What a process uses, on Linux."""

import ctypes
import re
import statistics
import time
from pathlib import Path


def megabytes(pid):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def cpu_seconds(pid):
    """By the process's own clock, which also has the threads that have ended."""
    clock = ctypes.c_int()
    ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock))
    return time.clock_gettime(clock.value)


def p95(values):
    return statistics.quantiles(values, n=20, method="inclusive")[-1]


def report(what, measured, target):
    print(f"| {what} | {measured} | {target} |", flush=True)
