import threading
from multiprocessing.pool import ThreadPool

from cardprint.search.budget import MEMORY, SHARED, Budget, Claim


def test_small_searches_all_run_at_once():
    everyone = threading.Barrier(16)

    def search(_):
        with Claim(Budget(), SHARED // 16):
            return everyone.wait(timeout=30)

    with ThreadPool(16) as pool:
        assert sorted(pool.map(search, range(16), chunksize=1)) == list(range(16))


def test_growing_searches_all_finish_within_the_memory():
    held, totals = [0] * 16, []
    everyone = threading.Barrier(16)

    def search(number):
        with Claim(Budget()) as claim:
            everyone.wait(timeout=30)
            for size in (MEMORY // 8, MEMORY // 2, MEMORY):
                claim.grow_to(size)
                held[number] = size
                threading.Event().wait(0.002)
                totals.append(sum(held))
            held[number] = 0

    with ThreadPool(16) as pool:
        pool.map_async(search, range(16), chunksize=1).get(timeout=30)
    assert len(totals) == 48 and max(totals) <= MEMORY + SHARED


def test_waiting_for_memory_uses_none_of_a_searchs_seconds(monkeypatch):
    clock = iter([0, 0, 60, 60.5, 61])
    monkeypatch.setattr("time.monotonic", lambda: next(clock))
    with Claim(budget := Budget(seconds=1), MEMORY):
        exhausted = budget.exhausted, budget.exhausted
    monkeypatch.undo()
    assert exhausted == (False, True)
