"""A seeded walk over edits, views, examples, links, Back, reloads and server restarts, against a simple model.

The model knows only that the visitor's own work and each link have a problem and a history for Undo.
NEUROSTEP_WALKS=20 takes more walks.
"""

import os
import random
import re
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import NamedTuple

import networkx as nx
import pytest
from playwright.sync_api import expect

from tests.browser.server import free_port, serve

STEPS, UNDO_STEPS_STORED = 40, 20
DAMPING = "Value of Damping factor c"
VIEWS = {"ranks": "Step by step", "matrices": "Transition matrix", "surfer": "Random surfer"}


class Problem(NamedTuple):
    damping: float
    nodes: int


EXAMPLES = {"Small web": Problem(0.85, 6), "Dangling node": Problem(0.85, 4)}
LINKS = {"first": Problem(0.11, 3), "second": Problem(0.12, 2)}


@dataclass
class Work:
    problem: Problem
    past: list = field(default_factory=list)
    is_as_linked: bool = True

    def change(self, problem):
        self.past = [*self.past, (self.problem, self.is_as_linked)][-UNDO_STEPS_STORED:]
        self.problem, self.is_as_linked = problem, False

    def undo(self):
        self.problem, self.is_as_linked = self.past.pop()


class Walk:
    def __init__(self, visitor, rng, restart):
        self.visitor, self.page, self.rng, self.restart_server = visitor, visitor.page, rng, restart
        self.works = {"own": Work(EXAMPLES["Small web"])}
        self.history = ["own"]
        self.dampings = iter(rng.sample(range(200, 800), 200))

    @property
    def work(self):
        return self.works[self.history[-1]]

    def fill(self, text):
        self.visitor.field(DAMPING).blur()  # or this would replace text that was never sent
        self.visitor.field(DAMPING).fill(text)

    def type(self):
        """Half of the time without Enter: the next action must send it."""
        damping = next(self.dampings) / 1000
        self.fill(self.rng.choice(["{}", "c = {}", " {}0"]).format(damping))
        if self.rng.random() < 0.5:
            self.page.keyboard.press("Enter")
        self.work.change(self.work.problem._replace(damping=damping))

    def add_node(self):
        self.visitor.unfold("Add, arrange or save").button("Add a node").click()
        self.work.change(self.work.problem._replace(nodes=self.work.problem.nodes + 1))

    def mistype(self):
        self.fill("0.3.")
        self.page.keyboard.press("Enter")
        self.rng.choice([self.reload, self.visitor.ready])()
        expect(self.visitor.ready().field(DAMPING)).to_have_value("0.3.")
        expect(self.visitor.player).to_contain_text("out of date")
        self.visitor.field(DAMPING).press("Escape")

    def view(self):
        title = self.rng.choice(list(VIEWS.values()))
        self.page.get_by_role("radio", name=title, exact=True).click()

    def example(self):
        self.visitor.field("Example").focus()
        shown = self.visitor.ready().field("Example").input_value()
        name = self.rng.choice([name for name in EXAMPLES if name != shown])
        self.visitor.select("Example", name)
        self.work.change(EXAMPLES[name])

    def undo(self):
        if self.work.past:
            self.visitor.player.locator("h2").click()
            self.visitor.ready().button("Undo").click()
            self.work.undo()

    def link(self):
        name = self.rng.choice([name for name in LINKS if name != self.history[-1]])
        damping, nodes = linked = LINKS[name]
        graph = {"edges": [[k, k + 1] for k in range(nodes - 1)]}
        self.visitor.open("pagerank", {"kind": "pagerank", "graph": graph, "damping": damping})
        self.history.append(name)
        if not self.works.setdefault(name, Work(linked)).is_as_linked:
            self.work.change(linked)
            self.work.is_as_linked = True

    def own_page(self):
        if self.history[-1] != "own":
            self.visitor.open("pagerank")
            self.history.append("own")

    def back(self):
        if len(self.history) > 1:
            self.page.go_back()
            self.history.pop()

    def reload(self):
        self.page.reload()

    def restart(self):
        visit = self.page.locator(".ns-page").get_attribute("data-visit")
        self.restart_server(meanwhile=self.rng.choice([self.type, lambda: None]))
        expect(self.page.locator(".ns-page")).not_to_have_attribute("data-visit", visit)

    def check(self):
        """The saved problem, the controls and the result all agree with the model."""
        saved = self.visitor.problem()
        graph = nx.DiGraph([edge[:2] for edge in saved["graph"]["edges"]])
        graph.add_nodes_from(saved["graph"]["nodes"])
        assert Problem(saved["damping"], len(graph)) == self.work.problem
        assert float(self.visitor.field(DAMPING).input_value()) == saved["damping"]
        if saved["kind"] == "pagerank":
            highest = re.search(r"\((0\.\d+)\)", self.visitor.summary.inner_text())[1]
            ranks = nx.pagerank(graph, saved["damping"], tol=1e-12, max_iter=1000)
            assert float(highest) == pytest.approx(max(ranks.values()), abs=5e-4)

    def undo_everything(self):
        while self.work.past:
            self.undo()
            expect(self.visitor.ready().field(DAMPING)).to_have_value(str(self.work.problem.damping))
        self.check()


WEIGHTS = {
    Walk.type: 6, Walk.add_node: 2, Walk.mistype: 1, Walk.view: 3, Walk.example: 2, Walk.undo: 2,
    Walk.link: 3, Walk.own_page: 1, Walk.back: 3, Walk.reload: 2, Walk.restart: 1,
}  # fmt: skip


@pytest.mark.parametrize("seed", range(int(os.environ.get("NEUROSTEP_WALKS", 2))))
def test_what_the_controls_show_is_solved_and_nothing_is_lost(arrive, seed):
    rng, port = random.Random(seed), free_port()
    with ExitStack() as server:

        def restart(meanwhile):
            server.close()
            meanwhile()
            server.enter_context(serve(port=port))

        walk = Walk(arrive(server.enter_context(serve(port=port))).open("pagerank"), rng, restart)
        walk.type()
        walk.work.past.clear()  # with no work of their own, the visitor would keep an edited link as theirs
        for action in rng.choices(list(WEIGHTS), list(WEIGHTS.values()), k=STEPS):
            print(action.__name__, walk.history[-1])
            action(walk)
            # Often the next action comes at once, before the server has answered this one.
            if action in (Walk.back, Walk.reload, Walk.restart, Walk.view) or rng.random() < 0.4:
                walk.visitor.ready()
                walk.check()
        walk.undo_everything()
        while len(walk.history) > 1:
            walk.back()
            walk.visitor.ready()
            walk.undo_everything()
