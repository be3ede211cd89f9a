def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the slow end-to-end tests too")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--all"):
        slow = [item for item in items if item.get_closest_marker("slow")]
        items[:] = [item for item in items if item not in slow]
        config.hook.pytest_deselected(items=slow)
