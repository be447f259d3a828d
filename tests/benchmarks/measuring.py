import multiprocessing
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path


def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def ms(duration):
    return f"{duration * 1000:.3g} ms" if duration < 0.999 else f"{duration:.3g} s"


def in_new_process(work, *arguments):
    """So that nothing is cached, and memory is the work's own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def peak_megabytes():
    # On Linux a child's `ru_maxrss` starts at its parent's, so ask the kernel for its own.
    if sys.platform == "linux":
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024**2
