#!/usr/bin/env python3
"""Checks each listing in a folder, and takes each tape's programs to text and back.

Usage: sinclair.py TYPEIN FOLDER

A program survives if the text that `list` gives builds to the same bytes, once spaces in code and
DEF FN's spare bytes are taken out.
"""
import re
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

PROGRAM_HEADER = b"\x13\x00\x00\x00"


def typein(*arguments, given=b""):
    return subprocess.run([sys.argv[1], *map(str, arguments)], input=given, capture_output=True, check=False)


def programs_in(tape):
    """The lines of each program on a TAP, read here and not by typein."""
    blocks = []
    while len(tape) > 2:
        end = 2 + int.from_bytes(tape[:2], "little")
        blocks, tape = blocks + [tape[:end]], tape[end:]
    pairs = pairwise(blocks)
    return [data[3:-1][: int.from_bytes(header[18:20], "little")] for header, data in pairs if header.startswith(PROGRAM_HEADER)]


def essence(program):
    lines = []
    while program:
        end = 4 + int.from_bytes(program[2:4], "little")
        body = re.sub(rb"(?s)([(,] *[A-Za-z] *\$? *\x0e).....", rb"\1", program[4:end])
        kept = re.findall(rb'(?s)"[^"]*"|\xea.*|\x0e.....|[\x10-\x15].|[^ ]', body)
        lines, program = lines + [(program[:2], b"".join(kept))], program[end:]
    return lines


def survives(path, number, program):
    text = typein("list", path, "--program", number).stdout
    rebuilt = programs_in(typein("build", "--no-convert", "-o", "-", given=text).stdout)
    return rebuilt != [] and essence(rebuilt[0]) == essence(program)


def tally(what, results):
    for name in (name for name, is_good in results if not is_good):
        print(f"  not {name}")
    print(f"{sum(is_good for _, is_good in results)} of {len(results)} {what}")


if __name__ == "__main__":
    paths = sorted(Path(sys.argv[2]).rglob("*"))
    listings, tapes = ([path for path in paths if path.suffix.lower() == suffix] for suffix in (".bas", ".tap"))
    tally("listings pass", [(path, typein("check", path).returncode == 0) for path in listings])
    programs = [(path, number, program) for path in tapes for number, program in enumerate(programs_in(path.read_bytes()), 1) if program]
    tally("programs on tape survive", [(f"{each[0]} {each[1]}", survives(*each)) for each in programs])
