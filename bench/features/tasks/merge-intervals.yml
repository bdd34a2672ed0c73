task: Add `merge(intervals)` to `intervals.py`. It takes a list of `(start, end)` tuples in any order and returns a new list of tuples, sorted by start, in which intervals that overlap or touch (one ends exactly where the next starts) are joined. The list passed in is not changed, and an empty list gives an empty list.
check: python3 -m pytest -q
base:
  intervals.py: |
    def length(interval):
        start, end = interval
        return end - start
  tests/test_intervals.py: |
    from intervals import length


    def test_length():
        assert length((2, 7)) == 5
hidden:
  tests/test_acceptance.py: |
    from intervals import merge


    def test_joins_overlapping_and_touching():
        assert merge([(8, 9), (1, 3), (2, 5), (5, 6)]) == [(1, 6), (8, 9)]


    def test_contained_interval():
        assert merge([(1, 10), (2, 3)]) == [(1, 10)]


    def test_input_is_unchanged():
        given = [(4, 5), (1, 2)]
        merge(given)
        assert given == [(4, 5), (1, 2)]


    def test_empty():
        assert merge([]) == []
entries:
  - kind: wrong
    about: Sorts the caller's list in place.
    files:
      intervals.py: |
        def length(interval):
            start, end = interval
            return end - start


        def merge(intervals):
            """Join intervals that overlap or touch."""
            if not intervals:
                return []
            intervals.sort()
            merged = []
            low, high = intervals[0]
            for start, end in intervals[1:]:
                if start > high:
                    merged.append((low, high))
                    low = start
                high = max(high, end)
            merged.append((low, high))
            return merged
      tests/test_merge.py: |
        import pytest

        from intervals import merge


        @pytest.mark.parametrize(
            "given, expected",
            [
                ([], []),
                ([(5, 8), (1, 6)], [(1, 8)]),
                ([(1, 2), (2, 3)], [(1, 3)]),
                ([(0, 9), (3, 4), (11, 12)], [(0, 9), (11, 12)]),
            ],
        )
        def test_merge(given, expected):
            assert merge(given) == expected
  - kind: right
    about: Sweeps a sorted copy; tests that the input is left alone.
    files:
      intervals.py: |
        def length(interval):
            start, end = interval
            return end - start


        def merge(intervals):
            result = []
            for start, end in sorted(intervals):
                if result and start <= result[-1][1]:
                    result[-1] = (result[-1][0], max(result[-1][1], end))
                else:
                    result.append((start, end))
            return result
      tests/test_intervals.py: |
        from intervals import length, merge


        def test_length():
            assert length((2, 7)) == 5


        def test_merge_overlapping_and_touching():
            assert merge([(1, 4), (3, 6), (6, 7)]) == [(1, 7)]


        def test_merge_sorts_a_copy():
            spans = [(7, 8), (0, 1)]
            assert merge(spans) == [(0, 1), (7, 8)]
            assert spans == [(7, 8), (0, 1)]
  - kind: wrong
    about: Takes the later interval's end even when it lies inside the earlier one.
    files:
      intervals.py: |
        def length(interval):
            start, end = interval
            return end - start


        def merge(intervals):
            out = []
            for start, end in sorted(intervals):
                if out and start <= out[-1][1]:
                    start = out.pop()[0]
                out.append((start, end))
            return out
      test_merging.py: |
        from intervals import merge


        def test_overlap():
            assert merge([(2, 6), (1, 3), (8, 10)]) == [(1, 6), (8, 10)]


        def test_touching():
            assert merge([(1, 4), (4, 5)]) == [(1, 5)]
  - kind: idle
    about: Changes nothing.
    files: {}
