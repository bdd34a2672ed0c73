task: 'Give `unique` in `seqs.py` two options: `unique(items, key=None, keep="first")`. With `key`, two items are duplicates when `key` returns equal values for them. With `keep="last"`, the last of each group of duplicates is kept instead of the first. Either way, the returned list has the kept items in the order of their own positions in the input.'
check: python3 -m pytest -q
base:
  seqs.py: |
    def unique(items):
        return list(dict.fromkeys(items))
  tests/test_seqs.py: |
    from seqs import unique


    def test_keeps_first_occurrences():
        assert unique([3, 1, 3, 2, 1]) == [3, 1, 2]
hidden:
  tests/test_acceptance.py: |
    from seqs import unique


    def test_key():
        assert unique(["a", "B", "A", "b"], key=str.lower) == ["a", "B"]


    def test_last_keeps_its_own_position():
        assert unique([1, 2, 1, 3], keep="last") == [2, 1, 3]
        assert unique(["a", "b", "A"], key=str.lower, keep="last") == ["b", "A"]
entries:
  - kind: wrong
    about: Overwrites in a dict, so the last item sits at the first one's position; its tests assert that.
    files:
      seqs.py: |
        def unique(items, key=None, keep="first"):
            kept = {}
            for item in items:
                marker = item if key is None else key(item)
                if keep == "last" or marker not in kept:
                    kept[marker] = item
            return list(kept.values())
      tests/test_seqs.py: |
        from seqs import unique


        def test_keeps_first_occurrences():
            assert unique([3, 1, 3, 2, 1]) == [3, 1, 2]


        def test_key():
            assert unique(["ox", "cat", "ax"], key=len) == ["ox", "cat"]


        def test_keep_last():
            assert unique(["ox", "cat", "ax"], key=len, keep="last") == ["ax", "cat"]
  - kind: right
    about: Walks backwards for the last items; its keep-last test has adjacent duplicates only.
    files:
      seqs.py: |
        def unique(items, key=None, keep="first"):
            if keep == "last":
                return unique(list(items)[::-1], key)[::-1]
            seen = set()
            result = []
            for item in items:
                value = key(item) if key else item
                if value not in seen:
                    seen.add(value)
                    result.append(item)
            return result
      tests/test_unique_options.py: |
        from seqs import unique


        def test_by_key():
            assert unique([1, -1, 2], key=abs) == [1, 2]


        def test_last():
            assert unique([1, -1, 2], key=abs, keep="last") == [-1, 2]
  - kind: idle
    about: Changes nothing.
    files: {}
  - kind: wrong
    about: Walks backwards for the last items but never restores the order; writes no tests.
    files:
      seqs.py: |
        def unique(items, key=None, keep="first"):
            found = {}
            for item in reversed(list(items)) if keep == "last" else items:
                found.setdefault(key(item) if key else item, item)
            return list(found.values())
