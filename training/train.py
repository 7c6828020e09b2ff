#!/usr/bin/env python3
"""Remakes src/pictures/print/weights.bin, the network that names a printed character.

    training/train.py [STEPS]

It needs numpy and pillow, and Debian's xfonts-base, fonts-dejavu-core, fonts-liberation,
fonts-freefont-ttf, fonts-inconsolata and fonts-noto-mono. Most of what it learns from is
glyphs.txt: our own strokes, on a grid of 9 by 9, drawn as the dots of a print head. There a bar
parts a character's forms, a comma parts strokes, and each point is its x and its y.
"""

import gzip
import io
import itertools
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

Array = NDArray[np.float32]
HERE = Path(__file__).parent
CHARACTERS = [chr(code) for code in range(32, 127)]
CHARACTERS[ord("`") - 32] = "£"
JUNK = len(CHARACTERS)
# A master glyph, in pixels: its cell, and the top and height of its capitals.
WIDE, HIGH, TOP, CAPITAL = 20, 36, 7, 20
# The network's view, as in network.rs: 12 pixels to a cell, and capitals from row 4 to row 15.
COLUMNS, ROWS = 16, 20
BATCH = 128
OUTLINES = """DejaVuSansMono.ttf DejaVuSansMono-Bold.ttf LiberationMono-Regular.ttf
LiberationMono-Bold.ttf FreeMono.ttf FreeMonoBold.ttf Inconsolata.otf NotoMono-Regular.ttf"""
BITMAPS = {"5x8": 8, "6x9": 9, "6x10": 10, "6x12": 12, "6x13": 13, "7x13": 13, "8x13": 13,
           "9x15": 15, "8x16": 16, "12x24": 24}  # fmt: skip
rng = np.random.default_rng(1)


def dots_of(form: str, step: int) -> list[tuple[float, float]]:
    """A pin fires on each row that a stroke crosses, and every `step` half dots along a row."""
    dots = []
    for stroke in form.split(","):
        points = [(int(point[0]), int(point[1])) for point in stroke.split()]
        dots.append(points[0])
        for (x, y), (to_x, to_y) in itertools.pairwise(points):
            count = abs(to_y - y) or max(1, abs(to_x - x) // step)
            for part in range(1, count + 1):
                dots.append((x + (to_x - x) * part / count, y + (to_y - y) * part / count))
    return dots


def dot_matrix_font(forms: dict[str, list[str]]) -> Array:
    font = np.zeros((JUNK, HIGH, WIDE), np.float32)
    span, radius = rng.uniform(0.54, 0.76) * WIDE, rng.uniform(1.1, 1.9)
    # Condensed print has dots that are wide for their cell.
    squash = rng.uniform(1.4, 2) if rng.random() < 0.2 else rng.uniform(0.8, 1.3)
    step, is_coarse = rng.choice([1, 2]), rng.random() < 0.25
    for character, choices in forms.items():
        x, y = np.array(dots_of(rng.choice(choices), step), np.float32).T
        x = 4 + np.round((x - 4) / 2) * 2 if is_coarse else np.round(x)
        x = WIDE / 2 + (x - 4) / 8 * span + rng.normal(0, 0.25, len(x))
        y = TOP + radius + y / 6 * (CAPITAL - 2 * radius) + rng.normal(0, 0.2, len(y))
        across = np.exp(-(((np.arange(WIDE) + 0.5 - x[:, None]) / radius / squash) ** 2))
        down = np.exp(-(((np.arange(HIGH) + 0.5 - y[:, None]) / radius) ** 2))
        font[CHARACTERS.index(character)] = np.minimum(1, 1.3 * down.T @ across)
    return font


def installed_font(face: ImageFont.FreeTypeFont) -> Array:
    def drawn(character: str) -> Image.Image:
        image = Image.new("L", (160, 160))
        ImageDraw.Draw(image).text((40, 100), character, 255, face, anchor="ls")
        return image

    left, top, right, bottom = drawn("H").getbbox()
    middle, half, scale = (left + right) / 2, face.getlength("H") / 2, (bottom - top) / CAPITAL
    box = (middle - half, top - TOP * scale, middle + half, top + (HIGH - TOP) * scale)
    glyphs = [drawn(each).resize((WIDE, HIGH), Image.BILINEAR, box) for each in CHARACTERS]
    return np.array(glyphs, np.float32) / 255


def all_fonts() -> Array:
    lines = (HERE / "glyphs.txt").read_text().splitlines()
    forms = {line[0]: line[2:].split("|") for line in lines}
    folder = Path("/usr/share/fonts")
    faces = [ImageFont.truetype(next(folder.rglob(name)), 56) for name in OUTLINES.split()] * 2
    for name, size in BITMAPS.items():
        packed = next(folder.rglob(f"{name}.pcf.gz")).read_bytes()
        faces.append(ImageFont.truetype(io.BytesIO(gzip.decompress(packed)), size))
    installed = [installed_font(face) for face in faces]
    return np.array(installed * 3 + [dot_matrix_font(forms) for _ in range(220)])


def resampler(places: Array, size: int, blur: Array) -> Array:
    weights = np.exp(-0.5 * ((np.arange(size) + 0.5 - places[..., None]) / blur) ** 2)
    weights[weights < 1e-4] = 0
    return (weights / (blur * np.sqrt(2 * np.pi))).astype(np.float32)


def uniform(low: float, high: float, *shape: int) -> Array:
    return low + (high - low) * rng.random((BATCH, *(shape or (1, 1))), np.float32)


def blot() -> Array:
    """A solid square, disc, diamond or triangle, such as books put in the margin."""
    y, x = np.mgrid[:HIGH, : 3 * WIDE] - np.array([rng.normal(17, 2), rng.normal(28, 3)])[:, None, None]
    power = rng.choice([0.8, 1, 2, 8])
    size = (abs(x) ** power + abs(y) ** power) ** (1 / power)
    return (np.maximum(y, 1.7 * abs(x) - y) if rng.random() < 0.3 else size) < rng.uniform(8, 12)


def examples(fonts: Array) -> tuple[Array, NDArray[np.int64]]:
    """Characters between neighbours, as worn ribbons and poor scanners show them."""
    odds = np.array([3 if each.isupper() or each.isdigit() else 2 for each in CHARACTERS], float)
    odds[[CHARACTERS.index(each) for each in "\\_{|}~@[]"]] = 0.4
    odds[0] = 8
    labels = rng.choice(JUNK, (BATCH, 3), p=odds / odds.sum())
    labels[:, ::2] *= rng.random((BATCH, 2)) > 0.25
    glyphs = fonts[rng.integers(len(fonts), size=(BATCH, 1)), labels]
    strip, labels = glyphs.transpose(0, 2, 1, 3).reshape(BATCH, HIGH, 3 * WIDE), labels[:, 1]
    shift = rng.normal(0, 1.2, (BATCH, 1))
    # Junk is a cell that falls between two characters, or a blot.
    labels[:4] = JUNK
    strip[:3] = np.concatenate(fonts[rng.integers(len(fonts)), rng.integers(33, 59, (3, 3))], 2)
    shift[:3] = rng.uniform(7, 13, (3, 1))
    strip[3] = np.maximum(strip[3] * (np.arange(3 * WIDE) > 2 * WIDE), blot())
    for each in range(4, 20):
        y, x = rng.integers(HIGH - 2), rng.integers(WIDE, 2 * WIDE)
        strip[each, y : y + 2, x : x + 2] = rng.random()
    across = (np.arange(COLUMNS) - 7.5) * WIDE / 12 * uniform(0.9, 1.12, 1) + 1.5 * WIDE + shift
    down = (np.arange(ROWS) - 9) * CAPITAL / 11 * uniform(0.9, 1.1, 1) + TOP + CAPITAL / 2
    down += rng.normal(0, 0.9, (BATCH, 1))
    blur = 0.7 + 1.3 * uniform(0, 1) ** 2
    view = resampler(down, HIGH, blur) @ strip
    view = view @ resampler(across, 3 * WIDE, blur * uniform(0.9, 1.3)).transpose(0, 2, 1)
    view /= np.maximum(view.max((1, 2), keepdims=True), 0.45)
    wear = uniform(0, 1, ROWS // 2, COLUMNS // 2).repeat(2, 1).repeat(2, 2)
    view *= 1 - uniform(0, 0.85) ** 2 * wear**2
    view *= 1 - uniform(0, 0.8) ** 2 * uniform(0, 1, ROWS, 1) ** 3
    view += uniform(0, 0.3) * uniform(-0.5, 0.5, ROWS, COLUMNS) * (view + 0.2)
    hard = np.clip((view - uniform(0.25, 0.55)) * uniform(2, 6) + 0.5, 0, 1)
    hard[:, 1:-1] = 0.7 * hard[:, 1:-1] + 0.15 * (hard[:, :-2] + hard[:, 2:])
    hard[..., 1:-1] = 0.7 * hard[..., 1:-1] + 0.15 * (hard[..., :-2] + hard[..., 2:])
    view += np.clip(uniform(-0.4, 1.6), 0, 1) * (hard - view)
    return np.clip(view * uniform(0.7, 1.25), 0, 1)[..., None], labels


def patches(image: Array, size: int) -> Array:
    """Every second square of `size`, with `size // 2` of padding."""
    padded = np.pad(image, [(0, 0), (size // 2,) * 2, (size // 2,) * 2, (0, 0)])
    windows = np.lib.stride_tricks.sliding_window_view(padded, (size, size), (1, 2))
    return windows[:, ::2, ::2].transpose(0, 1, 2, 4, 5, 3).reshape(-1, size**2 * image.shape[3])


def gradients(weights: list[Array], view: Array, labels: NDArray) -> tuple[list[Array], float]:
    """Two convolutions and two full layers. The last row of each matrix is its bias."""

    def layer(index: int, given: Array) -> Array:
        inputs.append(given)
        return given @ weights[index][:-1] + weights[index][-1]

    def back(index: int, error: Array) -> Array:
        found.insert(0, np.vstack([inputs[index].T @ error, error.sum(0)]))
        return error @ weights[index][:-1].T if index else error

    inputs, found = [], []
    first = np.maximum(layer(0, patches(view, 5)), 0).reshape(BATCH, 10, 8, -1)
    second = np.maximum(layer(1, patches(first, 3)), 0).reshape(BATCH, -1)
    third = np.maximum(layer(2, second), 0)
    scores = layer(3, third)
    error = np.exp(np.maximum(scores - scores.max(1, keepdims=True), -20))
    error /= error.sum(1, keepdims=True)
    error[np.arange(BATCH), labels] -= 1
    error = back(2, back(3, error) * (third > 0)) * (second > 0)
    error = back(1, error.reshape(BATCH * 20, -1)).reshape(BATCH, 5, 4, 3, 3, -1)
    spread = np.zeros((BATCH, 12, 10, first.shape[3]), np.float32)
    for y, x in itertools.product(range(3), range(3)):
        spread[:, y : y + 10 : 2, x : x + 8 : 2] += error[:, :, :, y, x]
    back(0, (spread[:, 1:-1, 1:-1] * (first > 0)).reshape(BATCH * 80, -1))
    return found, float(np.mean(scores.argmax(1) != labels))


def main() -> None:
    steps, fonts = int(sys.argv[1]) if sys.argv[1:] else 11000, all_fonts()
    shapes = [(25, 24), (9 * 24, 48), (20 * 48, 160), (160, JUNK + 1)]
    weights = [rng.normal(0, (2 / n) ** 0.5, (n + 1, m)).astype(np.float32) for n, m in shapes]
    means, squares, wrong = [0 * each for each in weights], [0 * each for each in weights], 0.0
    for step in range(1, steps + 1):
        found, rate = gradients(weights, *examples(fonts))
        speed = 0.003 * min(step / 200, 1.01 - step / steps)
        for weight, mean, square, gradient in zip(weights, means, squares, found, strict=True):
            mean += 0.1 * (gradient + 1e-9 - mean)
            square += 0.01 * (gradient * gradient + 1e-12 - square)
            weight -= speed * (mean / (np.sqrt(square) + 1e-4) + 0.03 * weight)
        wrong += 0.01 * (rate - wrong)
        if step % 500 == 0:
            print(f"step {step}: {wrong:.1%} wrong", flush=True)
    # Each matrix is its scale as an f32, and then a signed byte for each weight.
    with (HERE.parent / "src/pictures/print/weights.bin").open("wb") as file:
        for weight in weights:
            scale = np.float32(np.abs(weight).max() / 127)
            file.write(scale.tobytes() + np.round(weight / scale).astype(np.int8).tobytes())


if __name__ == "__main__":
    main()
