"""Imported by the server that jobs are forked from, if any job will draw or write a page."""

import gc
from importlib import import_module

for _name in ("execute", "notebook", "site"):
    import_module(f"localregret.report.{_name}")
gc.freeze()
