#!/usr/bin/env python3
"""Opens each tape in a folder with no option, and again at true speed, and keeps each last screen.

Usage: tapes.py TYPEIN FOLDER SCREENS

Each line has a tape's name, the seconds that it takes to open, the model, and how the run ends.
"""
import os
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SECONDS = 900
LONGEST_TAPE = 3600


def run(tape: Path, *options: str) -> subprocess.CompletedProcess[str]:
    command = [sys.argv[1], "run", str(tape), "--saves", sys.argv[3], "--printer", sys.argv[3], *options]
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)


def ending(tape: Path, seconds: int, *options: str) -> str:
    # A key that never comes keeps the run going while the program waits.
    result = run(tape, "--seconds", str(seconds), "--press", f"{seconds + 1}:a", *options)
    return {0: "runs", 1: "fails", 2: "wants another tape", 3: "runs"}[result.returncode]


def survey(tape: Path) -> tuple[str, str, str]:
    start = time.monotonic()
    model = "128" if "runs on a 128K" in run(tape, "--seconds", "0").stderr else "48"
    opening = time.monotonic() - start
    instant = ending(tape, SECONDS, "--model", model, "--screenshot", f"{sys.argv[3]}/{tape.name}.png")
    real = ending(tape, SECONDS, "--real-tape")
    if real != instant:
        real = ending(tape, LONGEST_TAPE, "--real-tape")
    agreement = "the same at true speed" if real == instant else f"but at true speed {real}"
    print(f"{tape.name} {opening:.2f} {model}K: {instant}, {agreement}", flush=True)
    return model, instant, agreement


def main() -> None:
    tapes = sorted(path for path in Path(sys.argv[2]).rglob("*") if path.suffix.lower() in (".tap", ".tzx"))
    Path(sys.argv[3]).mkdir(exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for (model, instant, agreement), count in sorted(Counter(pool.map(survey, tapes)).items()):
            print(f"{count} on a {model}K: {instant}, {agreement}")


main()
