"""Builds the napkin skin's fonts by running a round pen along strokes.txt.

    pip install fonttools brotli shapely
    python3 host/front/web/lettering/build.py

A line of strokes.txt has the characters that share a shape, then its strokes with `|` between them. A stroke
is a curve through `x,y` points, where `!` marks a corner. The baseline is 0, small letters reach 10, and
capitals 14.
"""

import random
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from shapely import LineString, affinity, get_parts, union_all
from shapely.geometry.polygon import orient

HERE = Path(__file__).parent
EM, UNIT, BEARING, SPACE = 1000, 48, 36, 290
ASCENT, DESCENT = 900, 270
PEN_RADII = {"regular": 42, "bold": 58}
SAMPLES = 8


def curve(points):
    """A Catmull-Rom spline through the points."""
    padded = [points[0], *points, points[-1]]
    for a, b, c, d in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        for t in (step / SAMPLES for step in range(SAMPLES + 1)):
            point = b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
            yield point.real, point.imag


def runs(stroke):
    """The parts of a stroke between its corners."""
    points = []
    for word in stroke.split():
        points.append(complex(*map(float, word.rstrip("!").split(","))) * UNIT)
        if word.endswith("!"):
            yield points
            points = points[-1:]
    yield points


def ink(characters, strokes, radius):
    lines = [LineString(curve(points)) for stroke in strokes.split("|") for points in runs(stroke)]
    shape = union_all([line.buffer(radius, quad_segs=4) for line in lines]).simplify(2)
    # Each letter leans and sits a little differently, the same way in every build.
    hand = random.Random(characters)
    shape = affinity.skew(affinity.rotate(shape, hand.uniform(-2, 2)), xs=3, origin=(0, 0))
    return affinity.translate(shape, BEARING - shape.bounds[0], 20 + hand.uniform(-12, 12))


def glyph(polygons):
    pen = TTGlyphPen(None)
    for polygon in (orient(part, -1) for part in polygons):
        for ring in [polygon.exterior, *polygon.interiors]:
            first, *rest = [(round(x), round(y)) for x, y in ring.coords[:-1]]
            pen.moveTo(first)
            for point in rest:
                pen.lineTo(point)
            pen.closePath()
    return pen.glyph()


def build(weight, radius):
    glyphs = {".notdef": glyph([]), "space": glyph([])}
    metrics = dict.fromkeys(glyphs, (SPACE, 0))
    names = {ord(" "): "space"}
    for line in (HERE / "strokes.txt").read_text(encoding="utf-8").splitlines():
        characters, strokes = line.split(" ", 1)
        name, shape = f"uni{ord(characters[0]):04X}", ink(characters, strokes, radius)
        glyphs[name], metrics[name] = glyph(get_parts(shape)), (round(shape.bounds[2]) + BEARING, BEARING)
        names.update(dict.fromkeys(map(ord, characters), name))
    builder = FontBuilder(EM)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(names)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=ASCENT, descent=-DESCENT)
    builder.setupNameTable({"familyName": "Napkin", "styleName": weight.title()})
    builder.setupOS2(sTypoAscender=ASCENT, sTypoDescender=-DESCENT, usWinAscent=ASCENT, usWinDescent=DESCENT)
    builder.setupPost()
    builder.font.flavor = "woff2"
    builder.save(HERE.parent / "page" / "skins" / f"napkin-{weight}.woff2")


for pen in PEN_RADII.items():
    build(*pen)
