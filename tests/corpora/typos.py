#!/usr/bin/env python3
"""Puts one random slip at a time into working programs, and sees where `check --typos` ranks its line.

Usage: typos.py TYPEIN SEED TRIALS FILE...

A FILE is a listing or a tape. Each trial takes a program, a kind of slip, and then a place for it, all
with equal chances. A slip that fails the syntax check is drawn again.
"""
import json
import os
import random
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

NAMED = 5
SHORTEST_PROGRAM = 20
LOOK_ALIKES = {
    "0": "O", "O": "0", "o": "0", "1": "lI", "l": "1I", "I": "1l", "i": "1",
    "5": "S", "S": "5", "s": "5", "8": "B", "B": "8", "b": "8", ",": ".", ".": ",",
}
KEYWORDS = frozenset(
    """RND INKEY PI FN POINT SCREEN ATTR AT TAB VAL CODE LEN SIN COS TAN ASN ACS ATN LN EXP INT SQR SGN ABS
    PEEK IN USR STR CHR NOT BIN OR AND LINE THEN TO STEP DEF CAT FORMAT MOVE ERASE OPEN CLOSE MERGE VERIFY BEEP
    CIRCLE INK PAPER FLASH BRIGHT INVERSE OVER OUT LPRINT LLIST STOP READ DATA RESTORE NEW BORDER CONTINUE DIM
    FOR GO SUB INPUT LOAD LIST LET PAUSE NEXT POKE PRINT PLOT RUN SAVE RANDOMIZE IF CLS DRAW CLEAR RETURN
    COPY PLAY SPECTRUM""".split()  # noqa: SIM905
)
TOKEN = re.compile(r'"[^"]*"|REM.*|\\\{[^}]*\}|(?P<name>[A-Za-z][A-Za-z0-9]*)|(?P<number>[0-9]+)|(?P<sign>[.,])')
KINDS = ("look-alike", "wrong letter", "wrong digit")


def typein(*arguments: str, given: bytes = b"") -> bytes:
    return subprocess.run([sys.argv[1], *arguments], input=given, capture_output=True, check=False).stdout


def checked(rows: list[str]) -> Any:
    return json.loads(typein("check", "--typos", "--json", "-", given="\n".join(rows).encode()))[0]


def program_in(path: str) -> list[str]:
    """As `list` prints it, so that every keyword is a word in capitals."""
    tape = b"" if path.lower().endswith((".tap", ".tzx")) else typein("build", "-o", "-", path)
    return typein("list", "--variables", "-" if tape else path, given=tape).decode().splitlines()


def places(rows: list[str], kind: str) -> Iterator[tuple[int, int, str]]:
    """Each row and column in code, outside strings and comments, and what could be typed there."""
    for index, row in enumerate(rows):
        for token in TOKEN.finditer(row if row[0] != "#" else "", 5):
            is_jump = token["number"] and re.search(r"(GO TO|GO SUB|RESTORE|RUN) $", row[: token.start()])
            for at in range(*token.span()) if token.lastgroup and token[0] not in KEYWORDS else ():
                letters = "abcdefghijklmnopqrstuvwxyz"
                choices = {
                    "look-alike": LOOK_ALIKES.get(row[at], ""),
                    "wrong letter": (letters.upper() if row[at].isupper() else letters) * row[at].isalpha(),
                    "wrong digit": "0123456789" if is_jump else "",
                }[kind]
                if choices:
                    yield index, at, choices.replace(row[at], "")


def trial(programs: list[list[str]], seed: str) -> tuple[str, bool, str]:
    dice = random.Random(seed)
    while True:
        rows, kind = list(dice.choice(programs)), dice.choice(KINDS)
        possible = list(places(rows, kind))
        for index, at, choices in dice.sample(possible, min(len(possible), 20)):
            row = rows[index][:at] + dice.choice(choices) + rows[index][at + 1 :]
            result = checked([*rows[:index], row, *rows[index + 1 :]])
            if result["ok"]:
                lines = list(dict.fromkeys(each["start"]["line"] for each in result["suspects"]))
                return kind, index + 1 in lines[:NAMED], f"{row[:4]} {rows[index][max(at - 25, 5) : at]}[{rows[index][at]}>{row[at]}]{row[at + 1 : at + 20]}"


def main() -> None:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        programs = [rows for rows in pool.map(program_in, sys.argv[4:]) if len(rows) >= SHORTEST_PROGRAM and "#no-check" not in rows]
        clean = [(rows, result) for rows, result in zip(programs, pool.map(checked, programs)) if result["ok"]]
        programs = [rows for rows, _ in clean]
        results = list(pool.map(lambda number: trial(programs, f"{sys.argv[2]} {number}"), range(int(sys.argv[3]))))
    for kind, is_found, slip in results:
        if not is_found:
            print(f"missed {kind}: {slip}")
    warned = [sum(each["severity"] == "warning" for each in result["messages"]) for _, result in clean]
    print(f"{len(programs)} programs of {sum(map(len, programs))} lines; {sum(map(bool, warned))} have warnings, {sum(warned)} in all")
    tried, found = Counter(kind for kind, _, _ in results), Counter(kind for kind, is_found, _ in results if is_found)
    for kind in KINDS:
        print(f"{kind}: {found[kind]} of {tried[kind]}")
    print(f"among the first {NAMED}: {found.total() / tried.total():.1%}")


main()
