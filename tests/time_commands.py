#!/usr/bin/env python3
"""Times whole commands on maps, in fresh processes and in alternation, so that a noisy machine
treats them alike.

Each command is run with a map as its last argument. Its start-up, timed by running it with
--version, is subtracted. Ratios are to the first command.

    tests/time_commands.py -c 'dump_map --stats --threads 1' -c other_reader a.map b.map
"""

import argparse
import os
import shlex
import statistics
import sys
import time


def milliseconds(command: list[str], must_succeed: bool, cpu: bool) -> float:
    silence = [(os.POSIX_SPAWN_OPEN, fd, os.devnull, os.O_WRONLY, 0) for fd in (1, 2)]
    start = time.perf_counter()
    process = os.posix_spawnp(command[0], command, os.environ, file_actions=silence)
    _, status, usage = os.wait4(process, 0)
    elapsed = usage.ru_utime + usage.ru_stime if cpu else time.perf_counter() - start
    if must_succeed and status != 0:
        sys.exit(f"failed: {shlex.join(command)}")
    return elapsed * 1000


def best_times(commands: list[list[str]], path: str, rounds: int, cpu: bool) -> list[float]:
    idle: list[list[float]] = [[] for _ in commands]
    busy: list[list[float]] = [[] for _ in commands]
    for _ in range(rounds):
        for i, command in enumerate(commands):
            idle[i].append(milliseconds([command[0], "--version"], False, cpu))
            busy[i].append(milliseconds([*command, path], True, cpu))
    return [min(work) - min(start) for work, start in zip(busy, idle)]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("-c", "--command", action="append", required=True, type=shlex.split)
    parser.add_argument("-n", "--rounds", type=int, default=30, help="the best of these counts")
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine")
    parser.add_argument("maps", nargs="+")
    options = parser.parse_args()

    ratios: list[list[float]] = []
    for path in options.maps:
        times = [
            max(t, 0.001) for t in best_times(options.command, path, options.rounds, options.cpu)
        ]
        ratios.append([t / times[0] for t in times])
        cells = [f"{t:8.2f} ms {ratio:6.2f}x" for t, ratio in zip(times, ratios[-1])]
        print(f"{os.path.basename(path):32}", *cells)
    means = [f"{statistics.geometric_mean(column):18.2f}x" for column in zip(*ratios)]
    print(f"{'geometric mean':32}", *means)


if __name__ == "__main__":
    main()
