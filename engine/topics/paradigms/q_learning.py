"""Q-learning: the problem, its working and its examples. Each step is one move."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Annotated, Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from engine import progress
from engine.kinds import Kind, Preset
from engine.numbers import Floats, Ints, counted, show
from engine.problem import InputError, Seed
from engine.trace import Exercise, Given, Trace
from engine.working import Expression, Line, Symbol, Working, function

from .algorithms.q_learning import World, q_learning, value_iteration
from .grid_world import ARROWS, ENDINGS, GridWorld, best_moves, grid_from_text

_MAX_BY_HAND = 10
_MAX = function(r"\max", max, 4)


class QLearning(GridWorld):
    kind: Literal["q_learning"] = "q_learning"
    rate: Annotated[float, Field(gt=0, le=1)] = 0.5
    exploration: Annotated[float, Field(ge=0, le=1)] = 0.2
    """ε, the probability of a random move."""
    episodes: Annotated[int, Field(ge=1, le=2000)] = 100
    start_anywhere: bool = False
    seed: Seed = 0

    def world(self) -> World:
        starts = self.open_states if self.start_anywhere else [self.start]
        return World(self.successors.tolist(), self.arrival_rewards.tolist(), self.ends.tolist(), starts)


@dataclass(frozen=True, eq=False)
class QTrace(Trace[QLearning]):
    moves: Ints  # a row per step: episode, s, a, s′, and 1 if the move was random
    updates: Floats  # a row per step: y, and the new Q(s, a)

    @property
    def steps(self) -> int:
        return len(self.moves)

    @cached_property
    def episode_ends(self) -> Ints:
        return np.cumsum(np.bincount(self.moves[:, 0])) - 1

    @cached_property
    def returns(self) -> Floats:
        """Each episode's rewards, added up without discount."""
        return np.bincount(self.moves[:, 0], self.problem.arrival_rewards[self.moves[:, 3]]).astype(float)

    @cached_property
    def optimal(self) -> Floats:
        return value_iteration(self.problem.world(), self.problem.discount)

    def strides(self) -> Mapping[str, Ints]:
        return {"episode": self.episode_ends}

    def opening_step(self) -> int:
        return min(int(self.episode_ends[0]), 20)

    @cached_property
    def _writes(self) -> Ints:
        """Every update as entry × steps + step, sorted, so that an entry's history can be searched."""
        entries = 4 * self.moves[:, 1] + self.moves[:, 2]
        return np.sort(np.r_[-1, entries * self.steps + np.arange(self.steps)])

    def _last_write(self, entries: Ints, before: Ints | int) -> Ints:
        """The step that last set each entry 4s + a; negative if none did."""
        first = entries * self.steps
        return self._writes[self._writes.searchsorted(first + before) - 1] - first

    def tables(self, steps: Ints) -> Floats:
        """Q after each of these steps, of shape (steps, states, 4)."""
        last = self._last_write(np.arange(self.problem.successors.size), steps[:, np.newaxis] + 1)
        return np.where(last < 0, 0, self.updates[last.clip(0), 1]).reshape(len(steps), -1, 4)

    @cached_property
    def final(self) -> Floats:
        return self.tables(np.array([self.steps - 1]))[0]

    def agrees(self, q: Floats) -> NDArray[np.bool_]:
        """For each state, whether every greedy move is one that value iteration would make."""
        return np.asarray((best_moves(self.optimal) | ~best_moves(q)).all(axis=-1))

    @cached_property
    def route_is_best(self) -> bool:
        """Whether greedy moves from the start are optimal all the way."""
        return bool(self.agrees(self.final)[self.problem.reachable(best_moves(self.final))].all())

    def _entries(self, entries: list[int], step: int) -> list[Symbol]:
        symbols = []
        for entry, last in zip(entries, self._last_write(np.array(entries), step).tolist(), strict=True):
            cell, arrow = self.problem.cell_name(entry // 4), ARROWS[entry % 4]
            value = self.updates.item(last, 1) if last >= 0 else 0.0
            name = f"Q({cell},{arrow})@{max(last + 1, 0)}"
            symbols.append(Symbol(name, "Q(#)", value, [f"{cell}, {arrow}"]))
        return symbols

    def working(self, step: int) -> Working:
        problem = self.problem
        episode, s, a, s_next, explored = self.moves[step].tolist()
        target, new = self.updates[step].tolist()
        here, there = problem.cell_name(s), problem.cell_name(s_next)
        old, *next_values = self._entries([4 * s + a, *range(4 * s_next, 4 * s_next + 4)], step)
        r = Symbol(f"r@{step}", "r", problem.arrival_rewards.item(s_next))
        eta = Symbol("rate", r"\eta", problem.rate)
        gamma = Symbol("discount", r"\gamma", problem.discount)
        if problem.ends[s_next]:
            lines = [Line(f"y@{step}", "y", r, target)]
            ending = ENDINGS[problem.cells[s_next]]
            outcome = f"reaches the {ending}. The episode ends, so the target is r alone."
        else:
            greatest = max(entry.value for entry in next_values)
            best = Line(f"best next@{step}", "m", _MAX(*next_values), greatest)
            mistakes: dict[str, Expression] = {
                "Wrong: γ is left out. Right: the next cell's value is multiplied by γ.": r + best
            }
            lines = [best, Line(f"y@{step}", "y", r + gamma * best, target, mistakes=mistakes)]
            outcome = "is blocked, so it stays where it is." if s_next == s else f"arrives in {there}."
        y = lines[-1]
        mistakes = {"Wrong: η times y is added. Right: add η times the difference y − Q.": old + eta * y}
        name, tex = f"Q({here},{ARROWS[a]})@{step + 1}", r"Q^{\text{new}}(#)"
        lines.append(Line(name, tex, old + eta * (y - old), new, old.labels, mistakes=mistakes))
        move = step - (self.episode_ends.item(episode - 1) if episode else -1)
        how = "explores with the random move" if explored else "takes a move with the greatest Q,"
        sentence = f"In {here} the agent {how} {ARROWS[a]}, and {outcome}"
        return Working(f"Episode {episode + 1:,}, move {move}.", sentence, lines)

    def exercise(self) -> Exercise | None:
        problem, count = self.problem, min(self.steps, _MAX_BY_HAND)
        rows = []
        for episode, s, a, s_next, _ in self.moves[:count].tolist():
            there = problem.cell_name(s_next) + (" (end)" if problem.ends[s_next] else "")
            reward = problem.arrival_rewards.item(s_next)
            rows.append([episode + 1, problem.cell_name(s), ARROWS[a], reward, there])
        text = (
            "An agent can move ↑, →, ↓ or ←, and every Q starts at 0. Apply Q-learning with the learning "
            f"rate η = {show(problem.rate)} and the discount factor γ = {show(problem.discount)} to these "
            "moves in order. "
            "For each, find m, the greatest Q of the next cell, the target y and the new Q. When a move ends the "
            "episode, its target is the reward r."
        )
        moves = Given("Moves", ["episode", "from", "move", "reward r", "to"], rows)
        return Exercise(text, [moves], range(count))

    def results(self) -> Mapping[str, Any]:
        world = self.problem

        def policy(q: Floats) -> dict[str, str]:
            return {
                world.cell_name(s): "".join(compress(ARROWS, best_moves(q[s]))) for s in world.open_states
            }

        return {
            "q": lambda: self.final.reshape(len(world.grid), -1, 4),
            "policy": lambda: policy(self.final),
            "optimal_policy": lambda: policy(self.optimal),
            "route_is_best": lambda: self.route_is_best,
            "returns": lambda: self.returns,
        }

    def summary(self) -> str:
        states = self.problem.open_states
        return (
            f"After {counted(self.problem.episodes, 'episode')} the greedy route from the start is "
            f"{'' if self.route_is_best else 'not '}optimal. The policy matches value iteration's in "
            f"{self.agrees(self.final)[states].sum()} of {counted(len(states), 'cell')}."
        )


def solve(problem: QLearning) -> QTrace:
    if not problem.ends[problem.successors[problem.open_states]].any():
        cause = "no goal, coin or pit can be reached from the start, so no episode could end"
        raise InputError("grid", cause)
    settings = problem.rate, problem.discount, problem.exploration, problem.episodes, problem.seed
    numbers: list[float] = []
    for step, move in enumerate(q_learning(problem.world(), *settings)):
        numbers += move
        if step % 1000 == 0:
            progress.report(move[0] / problem.episodes)
    table = np.array(numbers).reshape(-1, 7)
    return QTrace(problem, table[:, :5].astype(np.int64), table[:, 5:].copy())


def question(rng: np.random.Generator, difficulty: int) -> QLearning:
    """A few short episodes, in which a value learnt earlier is passed back."""
    while True:
        problem = QLearning.checked(
            grid=grid_from_text(*(["S.G"], ["S.", "PG"], ["S.G", "..P"])[difficulty - 1]),
            goal_reward=rng.choice([4, 8, 10, 20]).item(),
            rate=0.5 if difficulty < 3 else rng.choice([0.2, 0.4]).item(),
            discount=rng.choice([0.5, 0.8, 0.9]).item(),
            episodes=2,
            seed=rng.integers(10_000).item(),
        )
        trace = solve(problem)
        passed_back = trace.updates[:, 0] > problem.arrival_rewards[trace.moves[:, 3]]
        if trace.steps == (4, 5, 7)[difficulty - 1] and passed_back.any():
            return problem


_ROOM = grid_from_text("....G", ".#.#P", ".#...", "S...P")
_COIN_OR_GOAL = {"grid": grid_from_text("......", "CS...G", "......"), "move_reward": 0}

KIND = Kind(
    QLearning,
    solve,
    [
        Preset(
            "Find the goal",
            "Q estimates the future reward of each move. High values spread from the goal until the route is optimal.",
            {"grid": _ROOM},
        ),
        Preset(
            "Start anywhere",
            "With random starts and more exploration, the agent learns an optimal move in every cell.",
            {"grid": _ROOM, "start_anywhere": True, "exploration": 0.5, "episodes": 600},
        ),
        Preset(
            "No exploration",
            "With ε = 0 the agent nearly always learns to go to the coin, although the goal has a larger reward.",
            {**_COIN_OR_GOAL, "exploration": 0},
        ),
        Preset(
            "Only exploration",
            "With ε = 1 every move is random, yet the table learns the optimal route, to the goal.",
            {**_COIN_OR_GOAL, "exploration": 1, "episodes": 400},
        ),
        Preset(
            "A small discount factor",
            "With γ = 0.5 a reward halves with each move of delay, so now the coin is the right choice.",
            {**_COIN_OR_GOAL, "exploration": 1, "episodes": 400, "discount": 0.5},
        ),
        Preset(
            "The cliff",
            "The learnt route is next to the pits, because the target assumes the best moves. "
            "Random moves can enter a pit.",
            {"grid": grid_from_text("......", "......", "SPPPPG"), "episodes": 200},
        ),
    ],
    question,
)
