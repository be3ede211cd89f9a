"""A bound that is false on purpose, for the stress test to find."""

from collections.abc import Callable

from localregret.experiments.game import Play
from localregret.paper.theory.bounds import Terms
from localregret.paper.theory.symbols import substitute, symbols_of


def with_squared_window(bound: Callable[..., Terms], game: Play) -> float:
    """A false bound, whose step term has w^2 for w: the rate of many gradients a round."""
    terms = substitute(bound, symbols_of(game))
    return sum((terms | {"step": terms["step"] / game.window}).values())
