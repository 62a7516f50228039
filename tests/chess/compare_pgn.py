"""Checks that `hotcast pgn` reads PGN files as python-chess does, and writes them back without loss.

Usage: compare_pgn.py HOTCAST FILE...

Seeded random games, which have every kind of move and ending, are checked along with the files.
"""

import io
import json
import random
import subprocess
import sys
from pathlib import Path

import chess
import chess.pgn

RANDOM_GAMES = 40


def read_games(text: str) -> list[chess.pgn.Game]:
    stream = io.StringIO(text)
    games = list(iter(lambda: chess.pgn.read_game(stream), None))
    assert not any(game.errors for game in games), "python-chess found a fault"
    return games


def compare(hotcast: str, name: str, text: str) -> str:
    """Returns the games as they were written back."""
    command = [hotcast, "pgn", "-", "--out", "-", "--json"]
    run = subprocess.run(command, input=text, capture_output=True, text=True, check=True)
    ours, theirs = json.loads(run.stdout), read_games(text)
    again = read_games(ours["pgn"])
    for number, (found, game, copy) in enumerate(zip(ours["games"], theirs, again, strict=True), 1):
        where, end = f"{name}, game {number}", game.end()
        assert (found["plies"], found["fen"]) == (end.ply() - game.ply(), end.board().fen()), where
        assert found["tags"].items() <= game.headers.items(), where
        if "FEN" in game.headers:
            assert copy.headers.pop("SetUp") == "1", where
            game.headers.pop("SetUp", None)
        # A game prints with every tag, move, comment, NAG and variation.
        assert str(copy) == str(game), where
    print(f"{name}: {len(theirs)} games agree")
    return str(ours["pgn"])


def random_game(seed: int) -> str:
    rng, board = random.Random(seed), chess.Board()
    while (moves := list(board.legal_moves)) and board.ply() < 400:
        rare = [move for move in moves if board.is_castling(move) or board.is_en_passant(move)]
        board.push(rng.choice(rare or moves))
    return str(chess.pgn.Game.from_board(board))


def main() -> None:
    hotcast, *files = sys.argv[1:]
    for file in map(Path, files):
        compare(hotcast, file.name, file.read_text(encoding="utf-8"))
    games = "\n\n".join(map(random_game, range(RANDOM_GAMES)))
    assert compare(hotcast, "random games", games).split() == games.split(), "the notation differs"


if __name__ == "__main__":
    main()
