#!/usr/bin/env python3
"""Opens each tape in a folder with no option, lets it load, and presses keys for a minute.

Usage: tapes.py TYPEIN FOLDER RESULTS [--real-tape]

Each line has a tape's name, the CPU seconds that it takes to open, the model, and how the run ends.
RESULTS gets a snapshot from before the keys, which another emulator can be given, and a screenshot from
after them.
"""

import re
import resource
import subprocess
import sys
from collections import Counter
from pathlib import Path

LONGEST_LOAD = 3600
# One a second. They are not the keys with which typein tries a tape, so that they test its choice.
KEYS = "20y1n0 \n3qaopm0\n1s5 678zx4n\n0qqppmm y\n2kj9 1\n0aaoomn \n30yqpm"
HELD_SECONDS = 0.3


def run(program: Path, *options: str) -> subprocess.CompletedProcess[str]:
    typein, _, results, *common = sys.argv[1:]
    saves = f"{results}/saves/{program.stem}"
    command = [
        typein,
        "run",
        str(program),
        "--seed",
        "1",
        "--saves",
        saves,
        "--printer",
        saves,
    ]
    return subprocess.run(
        [*command, *common, *options],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=False,
    )


def ending(result: subprocess.CompletedProcess[str]) -> str:
    for words, name in [
        ("the machine reset", "resets"),
        ("has hung", "hangs"),
        ("still loading", "never ends"),
        ("0 OK, ", "returns to BASIC"),
    ]:
        if words in result.stderr:
            return name
    return {0: "runs", 1: "stops with a report", 2: "wants another tape", 3: "runs"}[
        result.returncode
    ]


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def presses() -> list[str]:
    names = (key.replace("\n", "\\n") for key in KEYS)
    return [
        f"--press={second}-{second + HELD_SECONDS}:{name}"
        for second, name in enumerate(names, 1)
    ]


def survey(tape: Path) -> tuple[str, str]:
    start = cpu_seconds()
    reason = re.search(
        r"runs on a 128K, since (.*)", run(tape, "--seconds", "0").stderr
    )
    opening, model = cpu_seconds() - start, "128" if reason else "48"
    kept = f"{sys.argv[3]}/{tape.name}"
    loaded = run(
        tape,
        "--model",
        model,
        "--until-loaded",
        "--seconds",
        str(LONGEST_LOAD),
        "--save",
        f"{kept}.szx",
    )
    outcome = f"{ending(loaded)} while loading"
    if ending(loaded) == "runs":
        played = run(
            Path(f"{kept}.szx"),
            "--seconds",
            str(len(KEYS) + 1),
            "--screenshot",
            f"{kept}.png",
            *presses(),
        )
        outcome = f"{ending(played)} with keys"
    print(
        f"{tape.name} {opening:.2f} {model}K: {outcome}",
        f"({reason[1]})" if reason else "",
        flush=True,
    )
    return model, outcome


def main() -> None:
    tapes = sorted(
        path
        for path in Path(sys.argv[2]).rglob("*")
        if path.suffix.lower() in (".tap", ".tzx")
    )
    Path(sys.argv[3]).mkdir(exist_ok=True)
    for (model, outcome), count in sorted(Counter(map(survey, tapes)).items()):
        print(f"{count} on a {model}K: {outcome}")


main()
