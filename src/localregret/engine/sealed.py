"""The oracle as a user's code gets it: it answers queries, and gives no way to the losses or to the count.

This keeps a score honest. It is no sandbox against code that inspects the process.
"""

from functools import cache
from typing import Any

from numpy.typing import ArrayLike

from localregret.engine.answers import real_numbers
from localregret.engine.oracle import Oracle
from localregret.engine.vectors import Vector
from localregret.errors import OracleError

SETTINGS = ("dim", "budget", "sigma")


class Sealed:
    def __init__(self, oracle: Oracle) -> None:
        def point(y: ArrayLike) -> Vector:
            return real_numbers(y, (oracle.dim,), "the point that the learner queried", OracleError)

        self.value = lambda x: oracle.value(point(x))
        self.gradient = lambda x: oracle.gradient(point(x))
        self.gradient_into = lambda out, x: oracle.gradient_into(out, point(x))
        vars(self).update({name: getattr(oracle, name) for name in SETTINGS})

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        raise OracleError(f"the oracle has no {name!r}: it gives a value or a gradient, within the budget")


@cache
def register_with_numba() -> None:
    """In compiled code, Sealed(oracle) is the same bytes under a type that has none of the oracle's other fields."""
    from numba import extending, types
    from numba.core.imputils import impl_ret_borrowed

    class SealedType(types.Opaque):  # type: ignore[misc]
        def __init__(self, oracle: Any) -> None:
            self.oracle = oracle
            super().__init__(f"Sealed({oracle})")

        @property
        def key(self) -> Any:
            return self.oracle

    def reinterpret(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return impl_ret_borrowed(context, builder, signature.return_type, arguments[0])

    extending.register_model(SealedType)(lambda models, sealed: models.lookup(sealed.oracle))
    seal = extending.intrinsic(lambda context, oracle: (SealedType(oracle)(oracle), reinterpret))
    unseal = extending.intrinsic(lambda context, sealed: (sealed.oracle(sealed), reinterpret))

    extending.overload(Sealed)(lambda oracle: lambda oracle: seal(oracle))
    method, attribute = extending.overload_method, extending.overload_attribute
    method(SealedType, "value")(lambda self, x: lambda self, x: unseal(self).value(x))
    method(SealedType, "gradient")(lambda self, x: lambda self, x: unseal(self).gradient(x))
    method(SealedType, "gradient_into")(lambda self, out, x: lambda self, out, x: unseal(self).gradient_into(out, x))
    attribute(SealedType, "dim")(lambda self: lambda self: unseal(self).dim)
    attribute(SealedType, "budget")(lambda self: lambda self: unseal(self).budget)
    attribute(SealedType, "sigma")(lambda self: lambda self: unseal(self).sigma)
