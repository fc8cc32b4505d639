"""The expert's strength and speed, and how fast random play runs.

The expert plays whole games against three greedy bots with seats rotating, so par is 25%. Each of
its moves is timed. The seed was never used for tuning.

Random play is four `random` bots at each game: a step is a seat's view, its choice and the move,
with dealing and scoring counted in. RLCard's uno environment takes random legal actions in the same
process. Each side's figure is the best of five alternating runs. All times are processor time, so
that other programs on the machine do not count.
"""

from random import Random
from statistics import quantiles
from time import process_time

from games.engine import read_rules
from games.engine.variants.simulation import share_wins, simulate
from tests.benchmarks.report import Figure
from tests.digital.sample_hands import BOTS

SEED = 20_270_101


def expert_figures(game, games, target):
    bots, taken = BOTS[game], []

    def timed_expert(view, chance):
        start = process_time()
        move = bots["expert"](view, chance)
        taken.append(process_time() - start)
        return move

    rules = read_rules(game)
    played = list(simulate(rules, [timed_expert, *[bots["greedy"]] * 3], games, SEED))
    won, p99 = share_wins(played, 4)[0], quantiles(taken, n=100)[-1]
    name = f"{rules.title}: expert"
    return [
        Figure(f"{name} wins, of {games:,} games", 100 * won / games, "%", at_least=target),
        Figure(f"{name}'s move, p99", 1000 * p99, "ms", at_most=5),
    ]


def our_steps_a_second(game):
    start = process_time()
    played = simulate(read_rules(game), [BOTS[game]["random"]] * 4, 60, SEED)
    return sum(game.moves for game in played) / (process_time() - start)


def uno_steps_a_second():
    import rlcard

    uno, choose, steps = rlcard.make("uno", config={"seed": SEED}), Random(SEED).choice, 0
    start = process_time()
    for _ in range(300):
        state, _ = uno.reset()
        while not uno.is_over():
            state, _ = uno.step(choose(list(state["legal_actions"])))
            steps += 1
    return steps / (process_time() - start)


def speed_figures():
    runs = [(uno_steps_a_second(), *map(our_steps_a_second, BOTS)) for _ in range(5)]
    uno, *ours = map(max, zip(*runs, strict=True))
    figures = [Figure("RLCard's uno, random play", round(uno), "steps/s")]
    for game, speed in zip(BOTS, ours, strict=True):
        name = f"{game.capitalize()}, random play"
        figures += [
            Figure(name, round(speed), "steps/s"),
            Figure(f"{name}, against uno", speed / uno, "times", at_least=3),
        ]
    return figures


def run():
    return [
        *speed_figures(),
        *expert_figures("temperature", 1_000, 90),
        *expert_figures("golf", 10_000, 26),
    ]
