import numpy as np
import pytest

import engine
from engine.topics.paradigms.algorithms.q_learning import World, value_iteration
from engine.topics.paradigms.grid_world import grid_from_text
from engine.topics.paradigms.q_learning import KIND

SEEDS = range(100, 110)  # presets were chosen on seeds below 30


def runs(name):
    return [engine.solve(KIND.examples[name].replace(seed=seed)) for seed in SEEDS]


def test_value_iteration_on_a_corridor_worked_by_hand():
    stay_or_go_on = [[0, 1], [1, 2], [2, 3], [3, 3]]
    q = value_iteration(World(stay_or_go_on, [-1, -1, -1, 10], [False, False, False, True], [0]), 0.9)
    np.testing.assert_allclose(q[:3, 1], [6.2, 8, 10])
    assert q[0, 0] == pytest.approx(-1 + 0.9 * 6.2)


def test_q_learning_reaches_the_policy_of_value_iteration():
    for trace in runs("Start anywhere"):
        learnt, best = trace.answer["policy"], trace.answer["optimal_policy"]
        assert len(best) == 14 and all(set(learnt[cell]) <= set(best[cell]) for cell in best)


def test_the_table_at_any_step_is_a_replay_of_the_moves():
    trace, q = runs("Find the goal")[0], np.zeros((20, 4))
    for step, (_, s, a, onward, _) in enumerate(trace.moves[:300]):
        reward = {4: 10, 9: -10, 19: -10}.get(onward, -1)
        q[s, a] = 0.5 * q[s, a] + 0.5 * (reward + 0.9 * q[onward].max())
        np.testing.assert_allclose(trace.tables(np.array([step]))[0], q, atol=1e-12)


@pytest.mark.parametrize(
    ("name", "cell", "move", "optimal"),
    [
        ("Find the goal", "C1", "→", True),
        ("No exploration", "B2", "←", False),
        ("Only exploration", "B2", "→", True),
        ("A small discount factor", "B2", "←", True),
        ("The cliff", "C2", "→", True),
    ],
)
def test_presets(name, cell, move, optimal):
    for trace in runs(name):
        assert (trace.answer["policy"][cell], trace.answer["route_is_best"]) == (move, optimal)


def test_random_moves_still_fall_off_the_cliff():
    assert all(trace.answer["returns"][-50:].min() <= -10 for trace in runs("The cliff"))


@pytest.mark.parametrize(
    ("rows", "cause"), [(["..G"], "one start"), (["S#G"], "can be reached"), (["S.G", "."], "first row")]
)
def test_a_bad_grid_is_refused(rows, cause):
    with pytest.raises(engine.InputError, match=cause):
        engine.solve({"kind": "q_learning", "grid": grid_from_text(*rows)})


def test_a_smaller_grid_keeps_its_start():
    world = engine.solve({"kind": "q_learning", "grid": [[0, 3], [1, 0], [2, 0]]}).problem
    assert world.resized(2, 3) == [[0, 3, 0], [2, 0, 0]]
