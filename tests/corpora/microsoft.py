#!/usr/bin/env python3
"""Plays each Microsoft listing in a folder on typein and on brassica, and compares the text.

Usage: microsoft.py TYPEIN FOLDER [SEED [OPTION...]]     (needs `pip install brassica`)

brassica plays first, with the Spectrum's RND and seeded answers that suit each INPUT. typein then
gets the same answers. The texts must be the same once all spacing is removed.
"""
import contextlib
import io
import random
import re
import subprocess
import sys
import tempfile
from multiprocessing import Pool
from pathlib import Path

from brassica import brassica

ANSWERS = 20
# Some programs print for ever.
LONGEST_TEXT = 6000
SPECTRUM_SECONDS = 6000


class GameOver(BaseException):
    pass


class Reference:
    def __init__(self, listing, seed):
        self.seed = seed
        self.chooser = random.Random(seed)
        self.words = ["YES", "NO"] + re.findall(r'\$\s*(?:=|<>)\s*"([A-Z0-9 ]+)"\s*THEN', listing.read_text())
        self.answers = []
        self.output = io.StringIO()
        brassica.random, brassica.seed, brassica.input = self.rnd, self.reseed, self.answer
        brassica.sleep = lambda seconds: None
        with contextlib.redirect_stdout(self), contextlib.suppress(GameOver):
            brassica.run(str(listing))

    def rnd(self):
        # brassica also draws a number as it starts, which is not one of the program's.
        if sys._getframe(2).f_code.co_name in ("eval_RND", "seed_random_numbers"):
            self.seed = 75 * (self.seed + 1) % 65537 - 1
        return self.seed / 65536

    def reseed(self, number):
        self.seed = 1 + int(65534 * (abs(number) / 65535 % 1))

    def answer(self, prompt=""):
        self.write(prompt)
        if len(self.answers) == ANSWERS:
            raise GameOver
        variables = sys._getframe(2).f_locals["v"]
        is_text = lambda variable: "$" in str(variable).split(",")[0]
        items = [self.chooser.choice(self.words) if is_text(each) else str(self.chooser.randint(1, 9)) for each in variables]
        self.answers.append(",".join(items))
        self.write(self.answers[-1] + "\n")
        return self.answers[-1]

    def write(self, text):
        self.output.write(text)
        if len(squeezed(self.output.getvalue())) > LONGEST_TEXT or self.output.tell() > 20 * LONGEST_TEXT:
            raise GameOver

    def flush(self):
        pass


def squeezed(text):
    return re.sub(r"[\s\x00-\x1f]|Break on line \d+", "", text)


def play(typein, listing, seed, options, answers):
    command = [typein, "run", listing, "--dialect", "microsoft", "--seed", str(seed), "--seconds", str(SPECTRUM_SECONDS)]
    with tempfile.TemporaryDirectory() as folder:
        typed = "".join(answer + "\n" for answer in answers)
        return subprocess.run(command + options, input=typed, capture_output=True, text=True, cwd=folder, check=False)


def compare(typein, listing, seed, options):
    opening = play(typein, listing, seed, options, [])
    reference = Reference(listing, seed)
    game = play(typein, listing, seed, options, reference.answers) if reference.answers else opening
    expected, text = (squeezed(each)[:LONGEST_TEXT] for each in (reference.output.getvalue(), game.stdout))
    # Where the original itself fails, brassica adds a message of its own.
    failure = re.search(r"\?[A-Za-z]+?(error)?(on|in)line\d+.*$", expected)
    if failure and game.returncode == 1:
        expected = expected[: failure.start()]
    if text != expected:
        at = next((at for at, pair in enumerate(zip(text, expected)) if pair[0] != pair[1]), min(len(text), len(expected)))
        near = slice(max(at - 40, 0), at + 40)
        last = game.stderr.strip().split("\n")[-1]
        print(f"{listing.name}: differs at {at} ({last})\n  brassica {expected[near]}\n  typein   {text[near]}", flush=True)
    return opening.returncode in (0, 3), text == expected


if __name__ == "__main__":
    typein, folder = Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve()
    seed = int(sys.argv[3]) if len(sys.argv) > 3 else 1
    listings = sorted(each for each in folder.glob("[0-9][0-9]_*/*.bas") if not each.parent.name.startswith("00"))
    with Pool() as pool:
        results = pool.starmap(compare, [(typein, each, seed, sys.argv[4:]) for each in listings], 1)
    print(f"{sum(each[0] for each in results)} of {len(listings)} reach their first question or their end")
    print(f"{sum(each[1] for each in results)} of {len(listings)} give brassica's text")
