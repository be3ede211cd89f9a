"""How far a learner gets along the sine chain, and whether it stays in the span of its gradients."""

from dataclasses import dataclass

import numpy as np

from localregret.experiments.cell import Row
from localregret.experiments.game import Recorded
from localregret.streams.chain import SineChain


@dataclass(frozen=True)
class Span(Recorded):
    """The coordinates `uncovered` by each round t, and two tests over the whole game:
    the most coordinates that one chain gains in a round, and the largest share of x_t - x_1 that lies
    outside the span of the gradients at x_1, ..., x_{t-1}."""

    stream: SineChain

    def run(self, seed: int) -> list[Row]:
        game = self.finished_game(seed)
        moves = game.iterates - game.iterates[0]
        by_chain = np.logical_or.accumulate(moves != 0).reshape(self.rounds, self.stream.chains, -1).sum(axis=2)
        # A second game with the same seed repeats the noise that the learner was given.
        loss, gradients, off_span = self.game(seed).loss, np.zeros_like(moves), []
        for t, (x, move) in enumerate(zip(game.iterates, moves, strict=True), start=1):
            seen = gradients[:t].T
            miss = move - seen @ np.linalg.lstsq(seen, move)[0]
            off_span.append(np.linalg.norm(miss) / (np.linalg.norm(move) or 1))
            loss.advance(t, x)
            loss.gradient_into(gradients[t - 1], x)
        whole_game: Row = {
            "most_gained": int(np.diff(by_chain, axis=0).max(initial=0)),
            "most_off_span": round(float(np.max(off_span)), 12),  # later digits are the solver's rounding
            "deterministic": game.deterministic,
        }
        # Chain j enters after j windows, and can then gain one coordinate a round.
        ages = np.arange(self.rounds)[:, None] - self.window * np.arange(self.stream.chains)
        counts = zip(by_chain.sum(axis=1).tolist(), ages.clip(0, self.stream.length).sum(axis=1).tolist(), strict=True)
        return [
            {"t": t, "uncovered": uncovered, "most_possible": limit, **whole_game}
            for t, (uncovered, limit) in enumerate(counts, start=1)
        ]


@dataclass(frozen=True)
class Finish(Recorded):
    """Whether the last coordinate has been `reached` by the end of the game."""

    def run(self, seed: int) -> list[Row]:
        game = self.finished_game(seed)
        return [{"reached": float(game.iterates[:, -1].any()), "deterministic": game.deterministic}]
