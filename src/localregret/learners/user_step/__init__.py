"""Compiling a user's step with Numba, so that it computes what its Python computes or else stops."""
