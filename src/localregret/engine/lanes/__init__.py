"""Playing eight games in one loop, each in a lane of the processor's vector registers.

This subpackage only saves time. With its folder deleted, the same games are played one at a time, on NumPy's own
generator. The rest of the project calls `draws.inline_generator` and `play.play_all`, each in one place.
"""
