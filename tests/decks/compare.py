"""Compares `hotcast check FOLDER --json`, on standard input, with a second reading of the deck lists there.

That reading shares nothing with Hotcast's. It knows each site's layout by one pattern, and stops at any
other line.
"""

import json
import re
import sys
import unicodedata
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

Boards = dict[str, Counter[str]]

CARD = re.compile(
    r"(?P<side>SB: +)?(?P<count>\d+)x? +(\[[^\]]*\] )?(?P<name>.+?)"
    r"(\+?\|.*| \([A-Za-z0-9]{2,5}\) [\w★-]+( .*)?)?"
)
HEADINGS = {"[main]": "main", "deck": "main", "[sideboard]": "sideboard", "sideboard": "sideboard"}
# Arena repeats a companion in the sideboard.
OTHER_HEADINGS = {"[metadata]", "[shop]", "companion"}


def folded(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.lower().replace("æ", "ae"))
    return re.sub(r" */+ *", "/", "".join(letter for letter in letters if not unicodedata.combining(letter)))


def read_xml(text: str) -> Boards:
    boards: Boards = {"main": Counter(), "sideboard": Counter()}
    root = ElementTree.fromstring(text)
    for card in root.iter("Cards"):
        board = "sideboard" if card.get("Sideboard") == "true" else "main"
        boards[board][folded(card.attrib["Name"])] += int(card.attrib["Quantity"])
    for zone in root.iter("zone"):
        board = {"main": "main", "side": "sideboard"}[zone.attrib["name"]]
        for card in zone:
            name = re.sub(r" \(\w{1,3}\)$", "", card.attrib["name"])  # a picture or a set
            boards[board][folded(name)] += int(card.get("number", "1"))
    return boards


def read_lines(text: str) -> Boards:
    boards: Boards = {"main": Counter(), "sideboard": Counter()}
    lines = [line.strip() for line in text.strip().splitlines()]
    has_headings = any(line.lower() in HEADINGS or line.startswith("SB:") for line in lines)
    board: str | None = "main"
    for line in lines:
        if line.lower() in HEADINGS.keys() | OTHER_HEADINGS:
            board = HEADINGS.get(line.lower())
        elif not line:
            board = board if has_headings else "sideboard"
        elif board and not line.startswith(("//", "LAYOUT ", "NAME:")):
            card = CARD.fullmatch(line)
            if card is None:
                raise ValueError(f"no pattern fits {line!r}")
            boards["sideboard" if card["side"] else board][folded(card["name"])] += int(card["count"])
    return boards


def with_whole_names(listed: Counter[str], read: Counter[str]) -> Counter[str]:
    """A list may name one face of a card, where Hotcast names them all."""
    wholes = {face: name for name in read for face in name.split("/") if face not in read}
    return Counter(wholes.get(name, name) for name in listed.elements())


def main() -> int:
    found = {Path(deck["path"]): deck for deck in json.load(sys.stdin)["decks"]}
    paths = sorted(path for path in Path(sys.argv[1]).rglob("*") if path.is_file())
    faults = [f"{path} wasn't read" for path in paths if path not in found]
    for path in found:
        text = path.read_text(encoding="utf-8-sig")
        for board, listed in (read_xml(text) if text.startswith("<") else read_lines(text)).items():
            read = Counter({folded(name): count for name, count in found[path][board].items()})
            expected = with_whole_names(listed, read)
            if read != expected:
                lacks, adds = dict(expected - read), dict(read - expected)
                faults.append(f"{path}, {board}: lacks {lacks}, and adds {adds}")
    print(*faults, f"{len(paths)} deck lists, {len(faults)} faults", sep="\n")
    return int(bool(faults) or not paths)


if __name__ == "__main__":
    sys.exit(main())
