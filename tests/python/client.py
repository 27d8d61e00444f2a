"""Plays, ponders and analyses with Laufer through python-chess, an outside client.

Usage: client.py ENGINE uci|xboard. Any complaint that python-chess logs is a failure.
"""

import logging
import logging.handlers
import sys
import time
from typing import Final

import chess
from chess.engine import INFO_ALL, Limit, Mate, SimpleEngine

PATIENCE: Final = 60.0
MATE_IN_TWO: Final = "7k/8/8/8/8/8/R7/1R4K1 w - - 0 1"
# Positions whose one good move has a spelling of its own.
SPECIAL_MOVES: Final = {
    "6nb/5Ppk/6pp/8/8/8/8/K7 w - - 0 1": "f7f8n",
    "8/8/5k2/6pP/7K/r7/6r1/8 w - g6 0 1": "h5g6",
    "8/8/8/8/8/8/7R/k3K2R w K - 0 1": "e1g1",
}


def play(engine: SimpleEngine, board: chess.Board, limit: Limit, ponder: bool) -> None:
    """Plays White against a side that makes the expected reply every other time."""
    game = object()
    while not board.is_game_over() and board.fullmove_number <= 20:
        result = engine.play(board, limit, ponder=ponder, info=INFO_ALL, game=game)
        assert result.move is not None and board.is_legal(result.move), (board, result)
        board.push(result.move)
        if board.is_game_over():
            return
        if ponder:
            time.sleep(0.02)
        expected = result.ponder if board.fullmove_number % 2 else None
        board.push(expected or min(board.legal_moves, key=chess.Move.uci))


def play_both_sides(engine: SimpleEngine) -> None:
    board, game = chess.Board(), object()
    while not board.is_game_over(claim_draw=True):
        move = engine.play(board, Limit(depth=4), game=game).move
        assert move is not None and board.is_legal(move), (board, move)
        board.push(move)


def find_special_moves(engine: SimpleEngine) -> None:
    for fen, best in SPECIAL_MOVES.items():
        move = engine.play(chess.Board(fen), Limit(depth=3), game=fen).move
        assert move == chess.Move.from_uci(best), (fen, move)


def analyse(engine: SimpleEngine) -> None:
    info = engine.analyse(chess.Board(MATE_IN_TWO), Limit(depth=6), game=object())
    assert info["score"].white() == Mate(2), info

    only = chess.Move.from_uci("h2h4")
    info = engine.analyse(chess.Board(), Limit(depth=4), root_moves=[only])
    assert info["pv"][0] == only, info

    with engine.analysis(chess.Board()) as endless:
        deep = next(info for info in endless if info.get("depth", 0) >= 6 and "pv" in info)
    assert chess.Board().variation_san(deep["pv"]), deep
    engine.ping()


def main(command: str, protocol: str) -> None:
    complaints = logging.handlers.BufferingHandler(capacity=sys.maxsize)
    complaints.setLevel(logging.WARNING)
    # It ends an analysis with ".", and then does not know CECP's answer to that.
    complaints.addFilter(lambda record: "output: 'stat01: " not in record.getMessage())
    logging.getLogger().addHandler(complaints)

    start = {"uci": SimpleEngine.popen_uci, "xboard": SimpleEngine.popen_xboard}[protocol]
    with start(command, timeout=PATIENCE) as engine:
        assert engine.id["name"].startswith("Laufer"), engine.id
        clock = Limit(white_clock=1, black_clock=1, white_inc=0, black_inc=0)
        play_both_sides(engine)
        play(engine, chess.Board(), clock, ponder=False)
        play(engine, chess.Board(), clock, ponder=True)
        find_special_moves(engine)
        analyse(engine)
        if protocol == "uci":
            lines = engine.analyse(chess.Board(), Limit(depth=5), multipv=3)
            assert len({line["pv"][0] for line in lines}) == 3, lines
        engine.quit()
        assert engine.returncode.result(PATIENCE) == 0

    assert not complaints.buffer, [record.getMessage() for record in complaints.buffer]


if __name__ == "__main__":
    main(*sys.argv[1:])
