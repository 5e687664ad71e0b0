import numba

from engine.compiled import Kernel


def _double(x):
    return 2 * x


def test_a_kernel_compiles_where_no_cache_can_be_written(monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_LOCATOR_CLASSES", "IPythonCacheLocator")  # finds none for a file
    assert Kernel(_double).compiled(21) == 42
