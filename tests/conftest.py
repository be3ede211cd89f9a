import gc
from collections import Counter

from localregret.pipeline.environment import skip_slow_import

gc.set_threshold(100_000)  # as in the program
skip_slow_import()


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the slow end-to-end tests too")


def pytest_collection_modifyitems(config, items):
    slow = [item for item in items if item.get_closest_marker("slow")]
    if config.getoption("--all"):
        # Files of slow tests go first, so that the workers end together.
        slow_in, all_in = (Counter(item.path for item in group) for group in (slow, items))
        items.sort(key=lambda item: -slow_in[item.path] / all_in[item.path])
    else:
        items[:] = [item for item in items if item not in slow]
        config.hook.pytest_deselected(items=slow)
