"""Times the playground's training beside scikit-learn's, in CPU time: python -m benchmarks.engine"""

import warnings
from collections.abc import Callable
from time import process_time

from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

import engine
from engine.learning.playground_data import generate

POINTS, HIDDEN, EPOCHS, BATCH, RATE = 250, (8, 8), 300, 10, 0.03


def best_of(repeats: int, work: Callable[[], float]) -> tuple[float, float]:
    """The least CPU time in milliseconds, and the accuracy that the work returns."""
    times = []
    for _ in range(repeats):
        start = process_time()
        accuracy = work()
        times.append(process_time() - start)
    return 1000 * min(times), accuracy


def main() -> None:
    points, labels = generate("circle", POINTS, noise=0.2, seed=0)
    problem = {
        "kind": "training",
        "points": points.tolist(),
        "labels": labels.astype(int).tolist(),
        "hidden": HIDDEN,
        "activation": "tanh",
        "rate": RATE,
        "batch": BATCH,
        "epochs": EPOCHS,
        "seed": 0,
        "test_share": 0,
    }
    rival = MLPClassifier(
        HIDDEN,
        "tanh",
        solver="sgd",
        alpha=0,
        batch_size=BATCH,
        learning_rate_init=RATE,
        momentum=0,
        max_iter=EPOCHS,
        n_iter_no_change=EPOCHS,
        random_state=0,
    )
    warnings.simplefilter("ignore", ConvergenceWarning)
    engine.solve(problem)  # loads the compiled kernel
    with threadpool_limits(1):
        ours = best_of(9, lambda: engine.solve(problem).answer["train_accuracy"])
        theirs = best_of(3, lambda: rival.fit(points, labels).score(points, labels))
    print(f"2-8-8-1, tanh, {POINTS} points, batch {BATCH}, {EPOCHS} epochs\n")
    print("| Trainer | CPU, ms | Training accuracy |\n|---|---|---|")
    for name, (milliseconds, accuracy) in (("engine.solve", ours), ("scikit-learn", theirs)):
        print(f"| {name} | {milliseconds:.1f} | {accuracy:.1%} |")
    print(f"\nscikit-learn ÷ engine.solve: {theirs[0] / ours[0]:.1f}")


if __name__ == "__main__":
    main()
