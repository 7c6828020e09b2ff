#!/usr/bin/env python3
"""Measures how well typein reads pictures, beside tesseract.

    pictures.py [-v] [--tesseract] real TYPEIN TRUTH=PICTURE...
    pictures.py [-v] [--tesseract] simulated TYPEIN SEED COUNT LISTING...

A truth is a listing of just the lines in its picture. A simulated scan is of up to 40 lines that
typein prints on its ZX Printer. Case and spaces count only in strings, and control codes not at all.
It needs numpy and pillow.
"""

import argparse
import json
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter

BLOCKS = " ▝▘▀▗▐▚▜▖▞▌▛▄▟▙█"


def output(*command: str | Path, given: str = "") -> str:
    result = subprocess.run(command, input=given, capture_output=True, text=True, check=False)
    return result.stdout


def plain(code: str) -> str:
    def unescaped(escape: re.Match[str]) -> str:
        text = escape[1]
        if text[0] in " '.:":
            left, right = ({" ": 0, "'": 1, ".": 4, ":": 5}[half] for half in text)
            return BLOCKS[2 * left + right]
        if text.isalpha():
            return chr(ord("ⓐ") + ord(text.lower()) - ord("a"))
        return "" if text[0] == "{" and text != "{123}" else text[0].replace("*", "©")

    parts = re.sub(r"\\([ '.:]{2}|\{.*?\}|.)", unescaped, code).replace("`", "£").split('"')
    parts[::2] = [part.replace(" ", "").upper() for part in parts[::2]]
    return '"'.join(parts)


def lines_of(text: str) -> dict[int, str]:
    found = re.findall(r"^ *(\d+)(.*)$", text, re.MULTILINE)
    return {int(number): f"{int(number)}{plain(code)}" for number, code in found}


def distance(one: str, other: str) -> int:
    steps, codes = np.arange(len(other) + 1), np.array([ord(each) for each in other])
    row = steps
    for symbol in one:
        row = np.append(row[0] + 1, np.minimum(row[1:] + 1, row[:-1] + (codes != ord(symbol))))
        row = np.minimum.accumulate(row - steps) + steps
    return int(row[-1])


def measure(options: argparse.Namespace, truth: str, picture: Path) -> Counter[str]:
    """A line that is missing is marked only if an #unread or #aside row is much like it."""
    text, wanted = output(options.typein, "read", picture), lines_of(truth)
    (checked,) = json.loads(output(options.typein, "check", "--json", "-", given=text))
    errors = [each for each in checked.get("messages", []) if each["severity"] == "error"]
    marked = {each["basic_line"] for each in errors}
    marked |= {int(number) for number in re.findall(r"^#doubt .*\n(\d+)", text, re.MULTILINE)}
    read = lines_of(text)
    strays = {number: read[number] for number in read.keys() - wanted.keys()}
    unread = [plain(row) for row in re.findall(r"^#(?:unread|aside) (.*)", text, re.MULTILINE)]
    tally: Counter[str] = Counter()
    for number, line in wanted.items():
        if number not in read:
            near = min(strays, key=lambda stray: distance(line, strays[stray]), default=None)
            if near is not None and 2 * distance(line, strays[near]) < len(line):
                read[number], is_marked = strays.pop(near), near in marked
            else:
                is_marked = not text or any(2 * distance(line, row) < len(line) for row in unread)
            marked |= {number} if is_marked else set()
        wrong = distance(line, read.get(number, ""))
        is_silent = wrong > 0 and number not in marked
        tally.update(lines=1, characters=len(line), wrong=wrong, wrong_lines=int(wrong > 0))
        tally.update(marked=int(number in marked), silent=int(is_silent))
        if options.verbose and wrong:
            print(f"  {'SILENT' if is_silent else 'marked'} {line}\n         {read.get(number)}")
    tally["extra"] = len(strays.keys() - marked)
    if options.tesseract:
        tally["tesseract"] = tesseract_errors(wanted, picture)
    return tally


def tesseract_errors(wanted: dict[int, str], picture: Path) -> int:
    """At its best scale, and with each line matched wherever it fits best. No space or case counts."""

    def errors(scale: float) -> int:
        with tempfile.NamedTemporaryFile(suffix=".png") as file, Image.open(picture) as image:
            size = (round(image.width * scale), round(image.height * scale))
            image.convert("L").resize(size, Image.BICUBIC).save(file.name, compress_level=1)
            text = output("tesseract", file.name, "-", "--psm", "6")
        codes = np.array([ord(each) for each in "".join(text.split()).upper()])
        total, steps = 0, np.arange(len(codes) + 1)
        for line in wanted.values():
            row = 0 * steps
            for symbol in line.replace(" ", "").upper():
                changed = row[:-1] + (codes != ord(symbol))
                row = np.append(row[0] + 1, np.minimum(row[1:] + 1, changed))
                row = np.minimum.accumulate(row - steps) + steps
            total += int(row.min())
        return total

    with Image.open(picture) as image:
        scales = (0.5,) if image.width > 1500 and image.height > 2 * image.width else (1, 2)
    return min(errors(scale) for scale in scales)


def scanned(printout: Image.Image, rng: np.random.Generator) -> Image.Image:
    """11 to 24 pixels to a character, with unequal scales, wandering rows, streaks and lost dots."""
    ink = np.pad(1 - np.array(printout.convert("L"), np.float32) / 255, 24)
    rows, columns = ink.shape
    ink *= rng.random(ink.shape) > rng.uniform(0, 0.03)
    ink *= rng.uniform(0.75, 1, ink.shape)
    ink[rng.random(rows) < 0.015] *= rng.uniform(0.2, 0.6)
    ink[:, rng.random(columns) < 0.01] *= rng.uniform(0.3, 0.7)
    ink[:, rng.random(columns) < 0.004] += 0.2
    wander = np.convolve(rng.normal(0, 1, rows), np.ones(24) / 24, "same") * rng.uniform(0, 2)
    wander += rng.normal(0, rng.uniform(0, 0.2), rows) + np.arange(rows) % 2 * rng.uniform(0, 0.3)
    fine = [np.roll(row.repeat(6), round(6 * by)) for row, by in zip(ink, wander, strict=True)]
    image = Image.fromarray((np.clip(fine, 0, 1) * 255).astype(np.uint8).repeat(6, 0))
    image = image.filter(ImageFilter.GaussianBlur(rng.uniform(1, 2.6)))
    image = image.rotate(rng.uniform(-2.5, 2.5), Image.BILINEAR, expand=True)
    across = rng.uniform(11, 24) / 48
    down = max(11 / 48, across * rng.uniform(0.85, 1.25))
    size = (round(image.width * across), round(image.height * down))
    ink = np.clip(np.array(image.resize(size, Image.BOX)) / 255 * rng.uniform(1, 1.6), 0, 1)
    paper = rng.uniform(180, 240) + np.linspace(-1, 1, size[0]) * rng.uniform(-15, 15)
    grey = paper * (1 - ink * rng.uniform(0.6, 0.9)) + rng.normal(0, rng.uniform(2, 8), ink.shape)
    return Image.fromarray(np.clip(grey, 0, 255).astype(np.uint8))


def simulated(options: argparse.Namespace, folder: Path) -> Iterator[tuple[str, Path]]:
    first, count, *listings = options.inputs
    for seed in range(int(first), int(first) + int(count)):
        rng, paper = np.random.default_rng(seed), folder / str(seed)
        rows = output(options.typein, "list", rng.choice(listings)).splitlines()
        # LLIST shows neither control codes nor, until the program has run, UDGs.
        rows = [row for row in rows if re.fullmatch(r" *\d+ ([^\\]|\\[ '.:]{2})*", row)]
        rows = rows[rng.integers(max(1, len(rows) - 40)) :][:40]
        truth = "\n".join([*rows, "9999 LLIST\n"])
        paper.mkdir(parents=True, exist_ok=True)
        (paper / "program.bas").write_text("#autostart 9999\n" + truth)
        output(options.typein, "run", paper / "program.bas", "--printer", paper)
        for printout in sorted(paper.glob("*.png"))[:1]:
            scanned(Image.open(printout), rng).save(paper / "scan.jpg", quality=80)
            yield truth, paper / "scan.jpg"


def summary(tally: Counter[str]) -> str:
    lines, characters = tally["lines"], tally["characters"]
    text = (
        f"{lines} lines, {tally['wrong'] / characters:.2%} of {characters} characters wrong, "
        f"{tally['wrong_lines']} lines wrong, {tally['silent']} of them unmarked "
        f"({tally['silent'] / lines:.2%}), {tally['marked'] / lines:.1%} marked, "
        f"{tally['extra']} extra lines unmarked"
    )
    return text + (f"; tesseract {tally['tesseract'] / characters:.1%}" * ("tesseract" in tally))


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("-v", "--verbose", action="store_true")
    parser.add_argument("--tesseract", action="store_true")
    parser.add_argument("--keep", type=Path, help="a folder for the simulated scans")
    parser.add_argument("kind", choices=["real", "simulated"])
    parser.add_argument("typein")
    parser.add_argument("inputs", nargs="+")
    options = parser.parse_args()
    total: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        pairs = (each.split("=", 1) for each in options.inputs)
        real = ((Path(truth).read_text(), Path(picture)) for truth, picture in pairs)
        cases = real if options.kind == "real" else simulated(options, options.keep or Path(folder))
        for truth, picture in cases:
            tally = measure(options, truth, picture)
            print(f"{'/'.join(picture.parts[-2:])}: {summary(tally)}", flush=True)
            total.update(tally)
    print(f"All: {summary(total)}")


if __name__ == "__main__":
    main()
