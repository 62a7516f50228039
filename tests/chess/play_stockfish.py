"""Plays `hotcast uci` against Stockfish, and fails on an illegal move or a loss on time.

Usage: play_stockfish.py HOTCAST GAMES SECONDS INCREMENT STOCKFISH_NODES

Only Hotcast is on the clock. The colours alternate, and each pair of games has another first move.
"""

import sys
import time

import chess
import chess.engine

FIRST_MOVES = ["e2e4", "d2d4", "c2c4", "g1f3", "b2b3"]


def play(
    hotcast: chess.engine.SimpleEngine,
    stockfish: chess.engine.SimpleEngine,
    number: int,
    clock: float,
    increment: float,
    nodes: int,
) -> None:
    board, ours, least = chess.Board(), chess.COLORS[number % 2], clock
    board.push_uci(FIRST_MOVES[number // 2 % len(FIRST_MOVES)])
    while not board.is_game_over():
        if board.turn == ours:
            limit = chess.engine.Limit(
                white_clock=clock, black_clock=clock, white_inc=increment, black_inc=increment
            )
            started = time.monotonic()
            move = hotcast.play(board, limit, game=number, info=chess.engine.INFO_ALL).move
            clock -= time.monotonic() - started
            assert clock > 0, f"lost on time in {board.fen()}"
            least, clock = min(least, clock), clock + increment
        else:
            move = stockfish.play(board, chess.engine.Limit(nodes=nodes), game=number).move
        assert move is not None and board.is_legal(move), f"{move} is illegal in {board.fen()}"
        board.push(move)
    print(f"as {chess.COLOR_NAMES[ours]}: {board.result()} in {board.ply()} plies, never under {least:.2f} s")


def main() -> None:
    program, games, seconds, increment, nodes = sys.argv[1:]
    with (
        chess.engine.SimpleEngine.popen_uci([program, "uci"], timeout=60) as hotcast,
        chess.engine.SimpleEngine.popen_uci("stockfish", timeout=60) as stockfish,
    ):
        # A busy machine can hold up any move for a while.
        hotcast.configure({"Move Overhead": 200})
        for number in range(int(games)):
            play(hotcast, stockfish, number, float(seconds), float(increment), int(nodes))


if __name__ == "__main__":
    main()
