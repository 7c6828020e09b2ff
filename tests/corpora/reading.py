#!/usr/bin/env python3
"""Wraps real programs, or misprints one of their line numbers, and sees what typein makes of them.

Usage: reading.py TYPEIN wrap WIDTH STYLE[,STYLE...] FILE...
       reading.py TYPEIN numbers SEED TRIALS FILE...

A FILE is a listing or a tape. `wrap` takes each program as `list` prints it, and leaves out those in
which no line is too long. A STYLE is a method and an indent, such as cut-5. The methods are:

  cut     at the last column
  trim    the same, with the spaces at the ends of rows removed
  fold    at words, keeping the spaces, as `fold -s` does
  words   at words, dropping the spaces, as Python's textwrap does

With the indent `code`, the numbers start in the first column, and the rest hangs under the code.

`numbers` puts one look-alike or a space into a line number, TRIALS times for each program. The first
two trials take the first and the last line. A FILE that passes only as Microsoft BASIC is read so.
"""
import json
import random
import re
import subprocess
import sys
import textwrap
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

LOOK_ALIKES = {"0": "Oo", "1": "lI", "2": "Z", "5": "S", "8": "B"}
MICROSOFT = ("--dialect", "microsoft")
Program = tuple[str, list[str]]


def typein(*arguments: str, given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    return subprocess.run([sys.argv[1], *arguments], input=given, capture_output=True, check=False)


def built(rows: list[str]) -> subprocess.CompletedProcess[bytes]:
    return typein("build", "-o", "-", given="\n".join(rows).encode())


def checked(rows: list[str], options: tuple[str, ...]) -> Any:
    return json.loads(typein("check", "--json", *options, "-", given="\n".join(rows).encode()).stdout)[0]


def listed(path: str) -> list[str]:
    """The numbered lines that `list` prints."""
    tape = Path(path).read_bytes() if path.lower().endswith(".tap") else typein("build", "-o", "-", path).stdout
    return [row for row in typein("list", "-", given=tape).stdout.decode().splitlines() if re.match(r" *\d", row)]


def wrapped(line: str, width: int, method: str, indent: str) -> Iterator[str]:
    if indent == "code":
        line = line.lstrip()
    margin = " " * (line.find(" ") + 1 if indent == "code" else int(indent))
    if method == "words":
        yield from textwrap.wrap(line, width, subsequent_indent=margin)
        return
    start = len(line) - len(line.lstrip()) + 5
    while len(line) > width:
        end = (line.rfind(" ", start, width) + 1 if method == "fold" else 0) or width
        yield line[:end].rstrip() if method == "trim" else line[:end]
        line, start = margin + line[end:], len(margin)
    yield line.rstrip() if method == "trim" else line


def measure_wrapping(programs: list[Program], width: int, styles: list[str]) -> None:
    trimmed = [(path, [row.rstrip() for row in rows]) for path, rows in programs]
    long = [(path, rows, built(rows)) for path, rows in trimmed if max(map(len, rows)) > width]
    long = [(path, rows, clean) for path, rows, clean in long if clean.returncode == 0]
    for style in styles:
        tally: Counter[str] = Counter()
        for path, rows, clean in long:
            result = built([row for line in rows for row in wrapped(line, width, *style.split("-"))])
            is_warned = result.stderr.count(b"warning:") > clean.stderr.count(b"warning:")
            if result.returncode != 0:
                outcome = "refused"
            elif result.stdout == clean.stdout:
                outcome = "right"
            else:
                outcome = "wrong with a warning" if is_warned else "silently wrong"
            tally[outcome] += 1
            if outcome != "right":
                print(f"  {style} {outcome}: {path}")
        outcomes = ("right", "refused", "wrong with a warning", "silently wrong")
        print(f"{style}, {len(long)} programs:", ", ".join(f"{tally[each]} {each}" for each in outcomes))


def misprints(number: str) -> list[str]:
    letters = [number[:at] + letter + number[at + 1 :] for at, digit in enumerate(number) for letter in LOOK_ALIKES.get(digit, "")]
    return letters + [f"{number[:at]} {number[at:]}" for at in range(1, len(number))]


def measure_numbers(paths: list[str], seed: str, trials: int) -> None:
    tally: Counter[str] = Counter()
    for path in paths:
        dice = random.Random(f"{seed} {Path(path).name}")
        rows, options = listed(path), ()
        if not rows:
            rows, options = Path(path).read_text(errors="replace").splitlines(), MICROSOFT
        numbers = [(index, found) for index, row in enumerate(rows) if (found := re.match(r" *(\d+)", row)) and misprints(found[1])]
        if not numbers or not checked(rows, options)["ok"]:
            continue
        for index, found in [numbers[0], numbers[-1], *dice.choices(numbers, k=trials)][:trials]:
            row = rows[index][: found.start(1)] + dice.choice(misprints(found[1])) + rows[index][found.end() :]
            result = checked([*rows[:index], row, *rows[index + 1 :]], options)
            offered = [each["correction"] for each in result["messages"] if each["severity"] == "error"]
            outcome = "lost" if result["ok"] else "corrected" if offered == [str(int(found[1]))] else "refused"
            tally[outcome] += 1
            if outcome != "corrected":
                print(f"  {outcome}: {row[:60]}")
    print(f"{tally.total()} trials: {tally['corrected']} refused with the right correction, {tally['refused']} refused otherwise, {tally['lost']} lost in silence")


if __name__ == "__main__":
    job, first, second, *files = sys.argv[2:]
    if job == "wrap":
        distinct = {tuple(rows): path for path in files if (rows := listed(path))}
        measure_wrapping([(path, list(rows)) for rows, path in distinct.items()], int(first), second.split(","))
    else:
        measure_numbers(files, first, int(second))
