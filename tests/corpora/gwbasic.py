#!/usr/bin/env python3
"""Plays each GW-BASIC program under a folder on typein and on PC-BASIC, and compares the text.

Usage: gwbasic.py TYPEIN FOLDER WORK [OPTION...]     (needs `pip install pcbasic`)

WORK keeps each program as text, and PC-BASIC's games, so that a second run is quick. PC-BASIC plays
first, with the Spectrum's RND and seeded answers that suit each INPUT, until the program ends, fails
or reads a single key. typein then gets the same answers. RANDOMIZE becomes RANDOMIZE 1 for both.
"""

import contextlib
import json
import math
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest.mock import patch

from pcbasic import Session
from pcbasic.basic.console import Console
from pcbasic.basic.implementation import Implementation
from pcbasic.basic.inputs.keyboard import Keyboard
from pcbasic.basic.values import Randomiser

ANSWERS = 12
LONGEST_TEXT = 2500
MOST_LINES_RUN = 6000
SPECTRUM_SECONDS = 1500
# GW-BASIC's numbers have seven digits and the Spectrum's nine, and a long sum loses a few.
TOLERANCE = 1e-3
TOKENISED = (b"\xff", b"\xfe")


class GameOver(BaseException):
    pass


def session() -> Session:
    """It has no disks, and so cannot touch a file."""
    return Session(devices={"Z": None}, input_streams=None, output_streams=None)


def as_text(program: Path) -> str:
    data = program.read_bytes()
    if data.startswith(TOKENISED):
        with tempfile.TemporaryDirectory() as folder, session() as basic:
            copy, text = Path(folder, "copy"), Path(folder, "text")
            copy.write_bytes(data)
            with basic.bind_file(str(copy)) as source, basic.bind_file(str(text), create=True) as target:
                basic.execute(f'LOAD "{source}"')
                basic.execute(f'SAVE "{target}",A')
            data = text.read_bytes() if text.exists() else b""
    return re.sub(r"(?im)(^ *\d+ +|: *)RANDOMIZE[^:'\r\n]*", r"\1RANDOMIZE 1", data.decode("cp437"))


class Reference:
    """One game on PC-BASIC."""

    def __init__(self, listing: str) -> None:
        self.seed = 1
        self.chooser = random.Random(1)
        self.words = ["Y", "N", *re.findall(r'\$\s*(?:=|<>)\s*"([A-Z0-9]+)"', listing)]
        self.wanted = [True]
        self.answers: list[str] = []
        self.text = ""
        self.lines_run = 0
        self.has_ended = False
        write, ask = Console.write, Implementation._input_console

        def record(console: Console, text: bytes, do_echo: bool = True) -> None:
            self.text += text.decode("cp437")
            if len(self.text) > LONGEST_TEXT:
                raise GameOver
            write(console, text, do_echo)

        def note_types(
            basic: Implementation, newline: bool, prompt: bytes, following: bytes, places: Iterator[Any]
        ) -> None:
            found = list(places)
            self.wanted = [basic.memory.complete_name(name).endswith(b"$") for name, _ in found]
            ask(basic, newline, prompt, following, found)
            self.wanted = [True]

        with (
            patch.object(Console, "write", record),
            patch.object(Console, "read_line", lambda *given, **named: self.answer(*given, **named)),
            patch.object(Implementation, "_input_console", note_types),
            patch.object(Implementation, "_handle_error", self.stop),
            patch.object(Keyboard, "inkey_", self.stop),
            patch.object(Keyboard, "read_bytes_block", self.stop),
            patch.object(Randomiser, "rnd_", lambda *given: self.rnd(*given)),
            patch.object(Randomiser, "reseed", lambda _, number: self.reseed(number.to_value())),
            session() as basic,
            contextlib.suppress(GameOver),
        ):
            for line in listing.split("\x1a")[0].splitlines():
                if re.match(r" *\d", line):
                    basic.execute(line.encode("cp437"))
            basic.set_hook(self.count_line)
            basic.execute("RUN")
            self.has_ended = True

    def stop(self, *_: object) -> None:
        raise GameOver

    def count_line(self, _: object) -> None:
        self.lines_run += 1
        if self.lines_run > MOST_LINES_RUN:
            raise GameOver

    def rnd(self, randomiser: Randomiser, arguments: Iterator[Any]) -> Any:
        (argument,) = arguments
        number = 1 if argument is None else argument.to_value()
        if number < 0:
            self.reseed(number)
        if number:
            self.seed = 75 * (self.seed + 1) % 65537 - 1
        return randomiser._values.new_single().from_value(self.seed / 65536)

    def reseed(self, number: float) -> None:
        self.seed = 1 + int(65534 * (abs(number) / 65535 % 1))

    def answer(self, console: Console, prompt: bytes = b"", write_endl: bool = True, **_: object) -> bytes:
        console.write(prompt)
        if len(self.answers) == ANSWERS:
            raise GameOver
        choose = self.chooser
        self.answers.append(
            ",".join(choose.choice(self.words) if is_text else str(choose.randint(1, 9)) for is_text in self.wanted)
        )
        console.write(self.answers[-1].encode() + b"\r" * write_endl)
        return self.answers[-1].encode()


def pieces(text: str) -> list[str]:
    """Numbers, and single characters other than spaces."""
    return re.findall(
        r"-?(?:\d+\.?\d*|\.\d+)(?:[ED][+-]\d\d)?|[!-~]", re.sub(r"Break in \d+", "", text).replace("`", "'")
    )


def is_near(one: str, other: str) -> bool:
    try:
        return math.isclose(
            float(one.replace("D", "E")), float(other.replace("D", "E")), rel_tol=TOLERANCE, abs_tol=1e-5
        )
    except ValueError:
        return one == other


def verdict(game: dict[str, Any], run: subprocess.CompletedProcess[str]) -> tuple[str, str]:
    expected, text = pieces(game["text"]), pieces(run.stdout)
    if not game["has_ended"]:
        expected = expected[:-1]
    if "".join(text).startswith("".join(expected)) and (not game["has_ended"] or "".join(text) == "".join(expected)):
        return "same" if expected else "nothing to compare", ""
    if not game["has_ended"]:
        text = text[: len(expected)]
    shorter = min(len(text), len(expected))
    at = next((at for at in range(shorter) if not is_near(text[at], expected[at])), shorter)
    if at == len(text) == len(expected):
        return "same but for last digits", ""
    near = slice(max(at - 30, 0), at + 12)
    shown = ["".join(each if len(each) == 1 else f" {each} " for each in side[near]) for side in (expected, text)]
    last = run.stderr.strip().split("\n")[-1]
    is_cut_short = at == len(text) and (run.returncode != 0 or not last.startswith(("0 ", "9 ")))
    return "stopped early" if is_cut_short else "wrong", f"({last})\n  PC-BASIC {shown[0]}\n  typein   {shown[1]}"


def compare(typein: Path, listing: Path, options: list[str]) -> tuple[str, str]:
    def call(*words: str, typed: str = "") -> subprocess.CompletedProcess[str]:
        command = [typein, *words, listing, "--dialect", "microsoft", *options]
        with tempfile.TemporaryDirectory() as folder:
            return subprocess.run(command, input=typed, capture_output=True, text=True, cwd=folder, check=False)

    if call("check").returncode != 0:
        return "refused", ""
    kept = listing.with_suffix(".json")
    if not kept.exists():
        played = Reference(listing.read_text())
        kept.write_text(json.dumps({"text": played.text, "answers": played.answers, "has_ended": played.has_ended}))
    game = json.loads(kept.read_text())
    typed = "".join(answer + "\n" for answer in game["answers"])
    return verdict(game, call("run", "--seed", "1", "--seconds", str(SPECTRUM_SECONDS), "--saves", ".", typed=typed))


def main() -> None:
    typein, folder, work = (Path(each).resolve() for each in sys.argv[1:4])
    work.mkdir(exist_ok=True)
    counts: Counter[str] = Counter()
    seen = set()
    for program in sorted(each for each in folder.rglob("*.[bB][aA][sS]") if each.is_file()):
        listing = work / "-".join(program.relative_to(folder).parts)
        if not listing.exists():
            listing.write_text(as_text(program))
        text = listing.read_text()
        # The folder also has copies, and QuickBASIC with no line numbers.
        if text in seen or not re.match(r"\s*\d", text):
            continue
        seen.add(text)
        result, detail = compare(typein, listing, sys.argv[4:])
        counts[result] += 1
        if detail:
            print(f"{listing.name}: {result} {detail}", flush=True)
    print(f"{len(seen)} programs:", ", ".join(f"{count} {result}" for result, count in counts.most_common()))


if __name__ == "__main__":
    main()
