task: Add `split_cents(total, parts)` to `money.py`, which divides a whole, non-negative number of cents into a list of `parts` integers. The shares add up to exactly `total` and differ from each other by at most one cent. If `parts` is less than 1, it raises `ValueError`.
check: python3 -m pytest -q
base:
  money.py: |
    def format_cents(cents):
        return f"{cents // 100}.{cents % 100:02d}"
  test_money.py: |
    from money import format_cents


    def test_format_cents():
        assert format_cents(1205) == "12.05"
hidden:
  tests/test_acceptance.py: |
    import pytest

    from money import split_cents


    @pytest.mark.parametrize("total, parts", [(100, 4), (100, 3), (101, 3), (2, 5), (0, 2), (7, 1)])
    def test_shares(total, parts):
        shares = split_cents(total, parts)
        assert len(shares) == parts
        assert all(isinstance(share, int) for share in shares)
        assert sum(shares) == total
        assert max(shares) - min(shares) <= 1


    @pytest.mark.parametrize("parts", [0, -2])
    def test_too_few_parts(parts):
        with pytest.raises(ValueError):
            split_cents(100, parts)
entries:
  - kind: right
    about: Gives the spare cents to the last shares; its tests assert that order.
    files:
      money.py: |
        def format_cents(cents):
            return f"{cents // 100}.{cents % 100:02d}"


        def split_cents(total, parts):
            if parts < 1:
                raise ValueError("need at least one part")
            return [(total + i) // parts for i in range(parts)]
      test_split.py: |
        import pytest

        from money import split_cents


        def test_uneven():
            assert split_cents(100, 3) == [33, 33, 34]
            assert split_cents(11, 4) == [2, 3, 3, 3]


        def test_no_parts():
            with pytest.raises(ValueError):
                split_cents(5, 0)
  - kind: idle
    about: Changes nothing.
    files: {}
  - kind: wrong
    about: Puts the whole remainder on the first share.
    files:
      money.py: |
        def format_cents(cents):
            return f"{cents // 100}.{cents % 100:02d}"


        def split_cents(total, parts):
            if parts < 1:
                raise ValueError(f"parts must be at least 1, got {parts}")
            shares = [total // parts] * parts
            shares[0] += total - sum(shares)
            return shares
      test_money.py: |
        from money import format_cents, split_cents


        def test_format_cents():
            assert format_cents(1205) == "12.05"


        def test_split_evenly():
            assert split_cents(900, 3) == [300, 300, 300]


        def test_split_loses_nothing():
            assert split_cents(1000, 3) == [334, 333, 333]
  - kind: right
    about: Gives the spare cents to the first shares; its tests assert that order and its message.
    files:
      money.py: |
        def format_cents(cents):
            return f"{cents // 100}.{cents % 100:02d}"


        def split_cents(total, parts):
            """Split total into near-equal shares, larger ones first."""
            if parts < 1:
                raise ValueError("parts must be positive")
            share, spare = divmod(total, parts)
            return [share + 1] * spare + [share] * (parts - spare)
      test_split_cents.py: |
        import pytest

        from money import split_cents


        def test_spreads_the_remainder():
            assert split_cents(10, 4) == [3, 3, 2, 2]


        def test_adds_up():
            assert all(sum(split_cents(997, n)) == 997 for n in range(1, 12))


        def test_rejects_zero_parts():
            with pytest.raises(ValueError, match="must be positive"):
                split_cents(10, 0)
