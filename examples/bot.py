#!/usr/bin/env python3
"""An outside bot for Poison, to start your own from.

    hemlock arena poison "exec:python3 examples/bot.py" greedy
"""
import json
import random
import sys


def cost(request, move):
    """Take as few points as possible, and then leave the cauldron as full as possible."""
    card, number = move.split("@")
    value = 4 if card == "X" else int(card[1])
    cauldron = request["cauldrons"][int(number) - 1]
    if cauldron["sum"] + value <= 13:
        return 0, -(cauldron["sum"] + value)
    return sum(2 if taken == "X" else 1 for taken in cauldron["cards"]), -value


for line in sys.stdin:
    request = json.loads(line)
    moves = request["legal"]
    # With the request's seed, a run repeats.
    random.Random(request["seed"]).shuffle(moves)
    if request["game"] == "poison":
        moves.sort(key=lambda move: cost(request, move))
    # Without the flush, the move would wait in a buffer until time ran out.
    print(json.dumps({"move": moves[0]}), flush=True)
