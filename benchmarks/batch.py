"""Shows how `solve --batch` scales: time, cores in use and peak memory, at two sizes."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

STORYSUM = "target/release/storysum"
SIZES = [1_000, 10_000]


def measure(size: int, folder: Path) -> tuple[float, float]:
    """The seconds and peak megabytes that `size` generated problems take."""
    problems = folder / f"{size}.jsonl"
    subprocess.run([STORYSUM, "data", "generate", "--count", str(size), "--out", problems], check=True)
    start = time.perf_counter()
    solver = subprocess.Popen([STORYSUM, "solve", "--json", "--batch", problems], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(solver.pid, 0)
    if status != 0:
        raise SystemExit("the batch failed")
    seconds, megabytes = time.perf_counter() - start, usage.ru_maxrss / 1024
    cores = (usage.ru_utime + usage.ru_stime) / seconds
    print(f"{size:6} problems: {seconds:5.1f} s on {cores:.1f} of {os.cpu_count()} cores, {megabytes:.0f} MB")
    return seconds, megabytes


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        small, large = (measure(size, Path(folder)) for size in SIZES)
    print(f"ten times the problems: {large[0] / small[0]:.1f}× the time, {large[1] / small[1]:.2f}× the memory")


if __name__ == "__main__":
    main()
