task: Add `parse_pages(spec, last)` to `pages.py`, which turns a spec such as `1,3-5` into a sorted list of page numbers without duplicates. Ranges include both ends, and an open range such as `7-` runs to the page `last`. It raises `ValueError` for a range that runs backwards and for any page below 1 or above `last`.
check: python3 -m pytest -q
base:
  pages.py: |
    def sheets_needed(pages, duplex=False):
        return (len(pages) + 1) // 2 if duplex else len(pages)
  tests/test_pages.py: |
    from pages import sheets_needed


    def test_duplex_halves_the_sheets():
        assert sheets_needed([1, 2, 3], duplex=True) == 2
hidden:
  tests/test_acceptance.py: |
    import pytest

    from pages import parse_pages


    def test_pages_and_ranges():
        assert parse_pages("1,3-5", 9) == [1, 3, 4, 5]
        assert parse_pages("7-", 9) == [7, 8, 9]


    def test_sorted_without_duplicates():
        assert parse_pages("33,8,2-3,3-3", 40) == [2, 3, 8, 33]


    @pytest.mark.parametrize("spec", ["5-3", "0", "0-2", "10", "8-10", "10-"])
    def test_rejects(spec):
        with pytest.raises(ValueError):
            parse_pages(spec, 9)
entries:
  - kind: right
    about: Treats each piece as a range and checks its bounds once.
    files:
      pages.py: |
        def sheets_needed(pages, duplex=False):
            return (len(pages) + 1) // 2 if duplex else len(pages)


        def parse_pages(spec, last):
            pages = set()
            for piece in spec.split(","):
                first, dash, final = piece.partition("-")
                low = int(first)
                high = int(final or last) if dash else low
                if not 1 <= low <= high <= last:
                    raise ValueError(f"bad page range: {piece}")
                pages.update(range(low, high + 1))
            return sorted(pages)
      tests/test_parse_pages.py: |
        import pytest

        from pages import parse_pages


        def test_mixed_spec():
            assert parse_pages("4-,1,2-4", 5) == [1, 2, 3, 4, 5]


        @pytest.mark.parametrize("spec", ["3-2", "0", "6", "2-6"])
        def test_invalid(spec):
            with pytest.raises(ValueError):
                parse_pages(spec, 5)
  - kind: idle
    about: Changes nothing.
    files: {}
  - kind: wrong
    about: Clamps a range that runs past the last page instead of raising, and tests that.
    files:
      pages.py: |
        def sheets_needed(pages, duplex=False):
            return (len(pages) + 1) // 2 if duplex else len(pages)


        def _expand(part, last):
            if "-" not in part:
                start = end = int(part)
            else:
                left, right = part.split("-")
                start = int(left)
                end = min(int(right), last) if right else last
            if start < 1 or start > last:
                raise ValueError(f"page {start} is out of range")
            if end < start:
                raise ValueError(f"range {part} runs backwards")
            return range(start, end + 1)


        def parse_pages(spec, last):
            return sorted({page for part in spec.split(",") for page in _expand(part, last)})
      tests/test_ranges.py: |
        import pytest

        from pages import parse_pages


        def test_ranges():
            assert parse_pages("5,1-2,2", 8) == [1, 2, 5]


        def test_ranges_stop_at_the_last_page():
            assert parse_pages("7-", 8) == [7, 8]
            assert parse_pages("7-20", 8) == [7, 8]


        @pytest.mark.parametrize("spec", ["4-2", "0", "9"])
        def test_errors(spec):
            with pytest.raises(ValueError):
                parse_pages(spec, 8)
