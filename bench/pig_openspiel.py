"""Random two-player Pig to 100 on OpenSpiel; prints games a second."""

import json
import random
import time

import pyspiel

GAME = pyspiel.load_game("pig", {"players": 2, "winscore": 100, "horizon": 100_000})


def from_python(games: int) -> None:
    rng = random.Random(1)
    for _ in range(games):
        state = GAME.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.randrange(6) if state.is_chance_node() else rng.choice(state.legal_actions()))


def all_native(games: int) -> None:
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in range(2)]
    for seed in range(games):
        pyspiel.evaluate_bots(GAME.new_initial_state(), bots, seed)


def rate(play, games: int) -> int:
    start = time.perf_counter()
    play(games)
    return round(games / (time.perf_counter() - start))


print(json.dumps({"from_python": rate(from_python, 3_000), "all_native": rate(all_native, 20_000)}))
