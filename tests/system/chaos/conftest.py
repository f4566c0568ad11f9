from collections import Counter

import pytest

TALLY = pytest.StashKey()


def pytest_addoption(parser):
    parser.addoption("--faults", type=int, default=0, help="How many faults to deal. Each kind comes at least once.")
    parser.addoption("--seed", type=int, default=1, help="Decides the faults, their order and the sources.")


@pytest.fixture(scope="session")
def tally(pytestconfig):
    """What the run did, for its summary."""
    return pytestconfig.stash.setdefault(TALLY, {"dealt": Counter(), "met": Counter(), "totals": Counter()})


def pytest_terminal_summary(terminalreporter, config):
    if not (tally := config.stash.get(TALLY, None)):
        return
    terminalreporter.section(f"faults with seed {config.getoption('seed', 1)}")
    dealt, met = tally["dealt"], tally["met"]
    for kind, count, hits in [
        *((kind, dealt[kind], met[kind]) for kind in sorted(dealt)),
        ("all", dealt.total(), met.total()),
    ]:
        terminalreporter.line(f"{kind:24} {count:4} dealt {hits:4} met work")
    for name, count in tally["totals"].items():
        terminalreporter.line(f"{name}: {count}")
