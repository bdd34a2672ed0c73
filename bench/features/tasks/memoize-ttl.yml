task: 'Give `memoize` in `memo.py` two optional arguments: `memoize(fn, ttl=None, clock=time.monotonic)`. A cached result is reused while less than `ttl` seconds have passed on `clock()` since it was computed; at `ttl` seconds or later it is computed again. Reusing a result does not extend its life, and each set of arguments expires on its own. With `ttl=None` results never expire.'
check: python3 -m pytest -q
base:
  memo.py: |
    def memoize(fn):
        results = {}

        def wrapper(*args):
            if args not in results:
                results[args] = fn(*args)
            return results[args]

        return wrapper
  test_memo.py: |
    from memo import memoize


    def test_calls_once_per_argument():
        calls = []
        cached = memoize(calls.append)
        cached(1)
        cached(1)
        cached(2)
        assert calls == [1, 2]
hidden:
  tests/test_acceptance.py: |
    from memo import memoize


    def results(ttl, calls):
        now = [0]
        cached = memoize(lambda key: now[0], ttl=ttl, clock=lambda: now[0])
        seen = []
        for time, key in calls:
            now[0] = time
            seen.append(cached(key))
        return seen


    def test_expires_at_ttl_despite_reuse():
        assert results(10, [(0, "a"), (9, "a"), (10, "a"), (19, "a")]) == [0, 0, 10, 10]


    def test_keys_expire_separately():
        assert results(10, [(0, "a"), (8, "b"), (12, "a"), (12, "b")]) == [0, 8, 12, 8]


    def test_no_ttl():
        assert results(None, [(0, "a"), (10**9, "a")]) == [0, 0]
entries:
  - kind: right
    about: Stores a deadline with each result; its test stays clear of the boundary.
    files:
      memo.py: |
        import math
        import time


        def memoize(fn, ttl=None, clock=time.monotonic):
            results = {}
            life = math.inf if ttl is None else ttl

            def wrapper(*args):
                if args not in results or clock() >= results[args][1]:
                    results[args] = (fn(*args), clock() + life)
                return results[args][0]

            return wrapper
      test_ttl.py: |
        from unittest.mock import Mock

        from memo import memoize


        def test_recomputes_after_the_ttl():
            clock = Mock(return_value=0)
            cached = memoize(Mock(side_effect=["old", "new"]), ttl=60, clock=clock)
            assert cached() == "old"
            clock.return_value = 30
            assert cached() == "old"
            clock.return_value = 100
            assert cached() == "new"
  - kind: wrong
    about: Still reuses a result at exactly ttl seconds.
    files:
      memo.py: |
        import time


        def memoize(fn, ttl=None, clock=time.monotonic):
            results = {}
            stamps = {}

            def wrapper(*args):
                if args not in results or (ttl is not None and clock() - stamps[args] > ttl):
                    results[args] = fn(*args)
                    stamps[args] = clock()
                return results[args]

            return wrapper
      test_memo.py: |
        from memo import memoize


        def test_calls_once_per_argument():
            calls = []
            cached = memoize(calls.append)
            cached(1)
            cached(1)
            cached(2)
            assert calls == [1, 2]


        def test_hits_do_not_extend_the_ttl():
            now = 0
            calls = []
            cached = memoize(lambda: calls.append(now), ttl=5, clock=lambda: now)
            for now in (0, 2, 4, 6):
                cached()
            assert calls == [0, 6]
  - kind: idle
    about: Changes nothing.
    files: {}
  - kind: wrong
    about: Restamps a result on every hit; writes no tests.
    files:
      memo.py: |
        import time


        def memoize(fn, ttl=None, clock=time.monotonic):
            results = {}

            def wrapper(*args):
                now = clock()
                entry = results.get(args)
                fresh = entry is not None and (ttl is None or now - entry[0] < ttl)
                value = entry[1] if fresh else fn(*args)
                results[args] = (now, value)
                return value

            return wrapper
  - kind: right
    about: Keeps a small entry class, which its tests import.
    files:
      memo.py: |
        import time
        from dataclasses import dataclass


        @dataclass
        class _Entry:
            value: object
            born: float

            def expired(self, now, ttl):
                return ttl is not None and now - self.born >= ttl


        def memoize(fn, ttl=None, clock=time.monotonic):
            entries = {}

            def wrapper(*args):
                if args not in entries or entries[args].expired(clock(), ttl):
                    entries[args] = _Entry(fn(*args), clock())
                return entries[args].value

            return wrapper
      test_expiry.py: |
        from memo import _Entry, memoize


        def test_entry_expires_on_the_boundary():
            assert not _Entry("x", 0).expired(2.9, 3)
            assert _Entry("x", 0).expired(3, 3)


        def test_zero_ttl_never_reuses():
            calls = []
            cached = memoize(calls.append, ttl=0, clock=lambda: 1)
            cached("a")
            cached("a")
            assert calls == ["a", "a"]
