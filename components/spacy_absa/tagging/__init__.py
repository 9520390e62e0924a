"""Tuples to grids and back, in pure numpy: one module for each scheme."""
