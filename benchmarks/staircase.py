"""What a staircase costs at the scorecard's longest window, beside the wave family (docs/performance.md)."""

import time

import localregret as lr
from localregret.learners.adam import Adam

W, DIM, TURNS = 2048, 2, 3
GAME = {"window": W, "rounds": 8 * W}


def on_staircase(learner):
    lr.play(learner, lr.staircase(learner, dim=DIM, **GAME), **GAME)


def on_waves(learner):
    for wave in lr.wave_family(DIM, W):
        lr.play(learner, wave, **GAME)


def seconds(task, learner):
    start = time.process_time()
    task(learner)
    return time.process_time() - start


if __name__ == "__main__":
    print("| Learner | Seconds to build and replay | Over the wave family |\n|---|---|---|")
    for learner in (lr.OGD(0.5), Adam(W**-0.5)):
        stairs, waves = (min(seconds(task, learner) for _ in range(TURNS)) for task in (on_staircase, on_waves))
        print(f"| {learner.name} | {stairs:.2f} | {stairs / waves:.0f} |")
