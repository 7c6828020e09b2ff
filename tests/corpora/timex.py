#!/usr/bin/env python3
"""Runs each Timex tape in Fuse as a TC2068, and what `typein build` makes of it in Fuse as a 48K.

Usage: timex.py TYPEIN ROMS FOLDER

ROMS is a folder with 48.rom, tc2068-0.rom and tc2068-1.rom. Both machines get the same keys and the same
seed, and all that they print is compared. A tape with no autostart is given one. Each line has a tape's
name and its verdict.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from functools import reduce
from operator import xor
from pathlib import Path

FRAMES = 1500
# Where each ROM prints, has printed a report, looks for a new key, pauses,
# has scanned the keys for INKEY$, and seeds RND from the clock.
PLACES = {
    "2068": (0x0500, 0x0F32, 0x0C16, 0x1FFE, 0x2A07, 0x1EDF),
    "48": (0x09F4, 0x1362, 0x10B0, 0x1F49, 0x2649, 0x1E5A),
}
# The keys are 1 and ENTER by turns.
NEW_KEY = "set $k 1-$k\nset 23560 13+36*$k\nset 23611 [23611]|32"
SCANNED_KEY = "set $j ($j+1)&3\nset z80:de 65535-($j==1)*219-($j==3)*222\nset z80:f 64"


def printed(tape: Path, machine: str, roms: str) -> bytes:
    out, report, key, pause, inkey, seed = PLACES[machine]
    stops = [
        (f"{out} if $on", "print z80:a"),
        (f"{report} if $on", "exit 0"),
        (f"{key} if $on", NEW_KEY),
        (f"{pause} if $on", NEW_KEY),
        (f"{inkey}", SCANNED_KEY),
        (f"{seed}", "set z80:bc 1234"),
        (f"56 if $t>{FRAMES}", "exit 0"),
        ("56", "set $t $t+1"),
        ("write 23622 if $t>1 && z80:d<40", "set $on 1"),
    ]
    script = "".join(
        f"break {where}\ncommands {number}\n{action}\ncontinue\nend\n"
        for number, (where, action) in enumerate(stops, 1)
    )
    command = [
        "fuse-sdl",
        "--machine",
        machine,
        "--no-sound",
        "--speed",
        "10000",
        "--rate",
        "50",
    ]
    command += [
        "--auto-load",
        "--debugger-command",
        script.strip(),
        "--tape",
        str(tape),
    ]
    environment = {**os.environ, "SDL_VIDEODRIVER": "dummy", "HOME": str(tape.parent)}
    try:
        output = subprocess.run(
            command,
            cwd=roms,
            env=environment,
            capture_output=True,
            timeout=60,
            check=False,
        ).stdout
    except subprocess.TimeoutExpired as hung:
        output = hung.stdout or b""
    codes = (
        int(code, 16) for code in re.findall(rb"^0x([0-9a-f]+)$", output, re.MULTILINE)
    )
    return bytes(code for code in codes if code not in b"|~")


def with_autostart(tape: bytes) -> bytes:
    header = bytearray(tape[:21])
    if header[3] == 0 and header[17] >= 0x40:
        header[16:18] = bytes(2)
        header[20] = reduce(xor, header[2:20])
    return bytes(header) + tape[21:]


def compared(timex: bytes, spectrum: bytes, said: str) -> str:
    # The two clocks differ, so an endless program gets further on one machine.
    shared = len(os.path.commonprefix([timex, spectrum]))
    if shared == min(len(timex), len(spectrum)) and 2 * shared >= max(
        len(timex), len(spectrum)
    ):
        return f"same: {shared} characters"
    ends = [text[max(shared - 20, 0) : shared + 40] for text in (timex, spectrum)]
    if b"J Invalid I/O" in spectrum[shared:] and b"J Invalid I/O" not in timex:
        return f"refused as it runs: {ends[1]!r}"
    return f"{'warned' if 'warning' in said else 'differs'}: {ends[0]!r} against {ends[1]!r}"


def verdict(path: Path, typein: str, roms: str, scratch: Path) -> str:
    own, built = scratch / "own.tap", scratch / "built.tap"
    own.write_bytes(with_autostart(path.read_bytes()))
    build = subprocess.run(
        [typein, "build", own, "-o", "-"], capture_output=True, check=False
    )
    said = build.stderr.decode()
    if build.returncode:
        return "refused: " + "; ".join(
            re.findall(r"^error: (line.*)", said, re.MULTILINE)[:2]
        )
    built.write_bytes(build.stdout)
    result = compared(printed(own, "2068", roms), printed(built, "48", roms), said)
    return result if "read as Timex" in said else f"no keyword, {result}"


def main() -> None:
    typein, roms, folder = sys.argv[1:]
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for path in sorted(Path(folder).rglob("*.tap")):
            result = verdict(path, typein, roms, Path(scratch))
            counts[result.split(":")[0]] += 1
            print(f"{path.name}\t{result}", flush=True)
    print(dict(counts))


if __name__ == "__main__":
    main()
