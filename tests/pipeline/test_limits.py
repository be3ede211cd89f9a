"""No size in a config exhausts the memory before it is refused."""

import pytest

from localregret.errors import InputError
from localregret.pipeline.config import resolve
from localregret.pipeline.plan import plan_all


@pytest.mark.parametrize(
    "claims",
    [
        {"theorem_1": {"exact": {"T": "2^32"}}},
        {"theorem_1": {"noisy": {"sigma": 1e-12}}},
        {"corollary_1": {"exact": {"w": "2^24"}}},
        {"held_out": {"chain": {"sigma": 1e-12}}},
    ],
)
def test_a_chain_that_is_too_long_is_refused(claims):
    with pytest.raises(InputError, match="coordinates, past the limit"):
        plan_all(resolve({"claims": claims}))
