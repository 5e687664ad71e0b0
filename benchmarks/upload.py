"""Times the largest edge list from upload to ranks, in Chromium: python -m benchmarks.upload"""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numpy as np
import psutil
from playwright.sync_api import sync_playwright

from benchmarks.browser import new_visitor
from engine.graphs.graph import MOST_EDGES, MOST_NODES
from tests.browser.chromium import launch
from tests.browser.server import serve


def edge_list(nodes: int, edges: int) -> bytes:
    pairs = np.random.default_rng(0).integers(nodes, size=(edges, 2)).tolist()
    return "".join(f"{source} {target}\n" for source, target in pairs).encode()


def peak_bytes(server: psutil.Process, done: Event) -> int:
    peak = 0
    while not done.wait(0.02):
        peak = max(peak, server.memory_info().rss)
    return peak


def main() -> None:
    print("| Nodes | Edges | Upload to ranks, s | More memory, MB |\n|---|---|---|---|")
    with serve() as address:
        server = psutil.Process().children()[-1]
        with sync_playwright() as playwright, ThreadPoolExecutor() as pool:
            visitor = new_visitor(launch(playwright), address).open("pagerank")
            for nodes, edges in ((MOST_NODES // 10, MOST_EDGES // 10), (MOST_NODES, MOST_EDGES)):
                data, done = edge_list(nodes, edges), Event()
                before, peak = server.memory_info().rss, pool.submit(peak_bytes, server, done)
                began = time.perf_counter()
                with visitor.new_scene():
                    visitor.upload("Paste or upload", "edges.txt", data)
                    visitor.button("Use this data").click()
                seconds = time.perf_counter() - began
                done.set()
                print(f"| {nodes:,} | {edges:,} | {seconds:.1f} | {(peak.result() - before) / 1e6:.0f} |")


if __name__ == "__main__":
    main()
