"""Playing eight games in one loop, each in a lane of the processor's vector registers.

This subpackage only saves time. The rest of the engine never imports it, and with the folder deleted every experiment
plays the same games one at a time, on NumPy's own generator.
"""
