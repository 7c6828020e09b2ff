#!/usr/bin/env python3
"""Puts one random slip at a time into working programs, and sees whether `check --typos` names its line.

Usage: typos.py TYPEIN SEED TRIALS FILE...

A FILE is a listing or a tape. Each trial takes a program, a kind of slip, and then a place for it, all
with equal chances. A slip that fails the syntax check is drawn again. It also counts the suspects in
the programs as they are.
"""
import json
import random
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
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
LEVELS = {"an editor": ("sure",), "--typos": ("sure", "likely"), "--weak": ("sure", "likely", "weak")}
KINDS = ("look-alike", "wrong letter", "wrong digit")


def typein(*arguments: str, given: bytes = b"") -> bytes:
    return subprocess.run([sys.argv[1], *arguments], input=given, capture_output=True, check=False).stdout


def checked(rows: list[str]) -> Any:
    return json.loads(typein("check", "--weak", "--json", "-", given="\n".join(rows).encode()))[0]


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


def lines_named(result: Any, level: str) -> list[int]:
    """One for each suspect."""
    return [each["start"]["line"] for each in result["suspects"] if each["confidence"] in LEVELS[level]]


def trial(programs: list[list[str]], seed: str) -> tuple[str, list[str], str]:
    """The kind of slip, the levels that find it, and the slip."""
    dice = random.Random(seed)
    while True:
        rows, kind = list(dice.choice(programs)), dice.choice(KINDS)
        possible = list(places(rows, kind))
        for index, at, choices in dice.sample(possible, min(len(possible), 20)):
            row = rows[index][:at] + dice.choice(choices) + rows[index][at + 1 :]
            result = checked([*rows[:index], row, *rows[index + 1 :]])
            if result["ok"]:
                finders = [level for level in LEVELS if index + 1 in list(dict.fromkeys(lines_named(result, level)))[:NAMED]]
                return kind, finders, f"{row[:4]} {rows[index][max(at - 25, 5) : at]}[{rows[index][at]}>{row[at]}]{row[at + 1 : at + 20]}"


def main() -> None:
    programs = [rows for rows in map(program_in, sys.argv[4:]) if len(rows) >= SHORTEST_PROGRAM and "#no-check" not in rows]
    clean = [(rows, result) for rows in programs if (result := checked(rows))["ok"]]
    programs = [rows for rows, _ in clean]
    results = [trial(programs, f"{sys.argv[2]} {number}") for number in range(int(sys.argv[3]))]
    for kind, finders, slip in results:
        if "--typos" not in finders:
            print(f"{'only weak' if finders else 'missed'} {kind}: {slip}")
    warned = [sum(each["severity"] == "warning" for each in result["messages"]) for _, result in clean]
    print(f"{len(programs)} programs of {sum(map(len, programs))} lines; {sum(map(bool, warned))} have warnings, {sum(warned)} in all")
    tried = Counter(kind for kind, _, _ in results)
    for level in LEVELS:
        counts = [len(lines_named(result, level)) for _, result in clean]
        found = Counter(kind for kind, finders, _ in results if level in finders)
        print(f"{level}: {sum(counts) / len(counts):.2f} suspects in a working program; {counts.count(0)} have none")
        by_kind = ", ".join(f"{kind} {found[kind]} of {tried[kind]}" for kind in KINDS)
        print(f"  finds {found.total() / max(tried.total(), 1):.1%}: {by_kind}")


main()
