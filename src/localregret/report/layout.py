"""The size of a panel, on which the figures and the report must agree."""

TILE_INCHES = 3.6
DPI = 150
