from config.cache import SharedCache
from games.loadtest.programs import free_port


def test_the_cache_counts_in_memory_while_redis_is_down(monkeypatch):
    monkeypatch.setattr(SharedCache, "retry_at", 0.0)
    cache = SharedCache(f"redis://127.0.0.1:{free_port()}/0", {})
    assert cache.add("uses", 1)
    assert cache.incr("uses") == 2
    assert cache.get_or_set("uses", 9) == 2
