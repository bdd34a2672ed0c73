task: Add `shorten(text, width)` to `strings.py`, for text whose words are separated by single spaces and a `width` of at least 4. Text of at most `width` characters is returned unchanged. Longer text keeps as many whole words as fit, followed directly by `...`, so that the result including the dots is at most `width` characters. If not even the first word fits, that word is cut so that the result is exactly `width` characters.
check: python3 -m pytest -q
base:
  strings.py: |
    def squeeze(text):
        return " ".join(text.split())
  test_strings.py: |
    from strings import squeeze


    def test_squeeze():
        assert squeeze("  a \n b ") == "a b"
hidden:
  tests/test_acceptance.py: |
    import pytest

    from strings import shorten


    @pytest.mark.parametrize(
        "text, width, expected",
        [
            ("red fox", 7, "red fox"),
            ("red fox runs home", 12, "red fox..."),
            ("red fox runs home", 10, "red fox..."),
            ("red fox runs home", 9, "red..."),
            ("extraordinary day", 8, "extra..."),
        ],
    )
    def test_shorten(text, width, expected):
        assert shorten(text, width) == expected
entries:
  - kind: wrong
    about: Drops a last word that would fit exactly.
    files:
      strings.py: |
        def squeeze(text):
            return " ".join(text.split())


        def shorten(text, width):
            if len(text) <= width:
                return text
            return text[: width - 3].rsplit(" ", 1)[0] + "..."
      test_shorten.py: |
        from strings import shorten


        def test_short_text_is_unchanged():
            assert shorten("hello", 5) == "hello"


        def test_cuts_between_words():
            assert shorten("the quick brown fox", 15) == "the quick..."


        def test_long_first_word():
            assert shorten("unbelievable", 7) == "unbe..."


        def test_never_too_wide():
            assert all(len(shorten("the quick brown fox", w)) <= w for w in range(4, 25))
  - kind: right
    about: Drops words from the end until the rest fits; tests an exact fit.
    files:
      strings.py: |
        def squeeze(text):
            return " ".join(text.split())


        def shorten(text, width):
            if len(text) <= width:
                return text
            room = width - len("...")
            words = text.split(" ")
            while words and len(" ".join(words)) > room:
                words.pop()
            return (" ".join(words) or text[:room]) + "..."
      test_strings.py: |
        from strings import shorten, squeeze


        def test_squeeze():
            assert squeeze("  a \n b ") == "a b"


        def test_shorten_keeps_whole_words():
            assert shorten("one two three", 10) == "one two..."
            assert shorten("one two three", 9) == "one..."


        def test_shorten_cuts_a_long_word():
            assert shorten("abcdefghij", 6) == "abc..."
  - kind: right
    about: Searches back for a space; also rejects tiny widths and tests that, which was left open.
    files:
      strings.py: |
        def squeeze(text):
            return " ".join(text.split())


        def shorten(text, width):
            if width < 4:
                raise ValueError("width must be at least 4")
            if len(text) <= width:
                return text
            cut = text.rfind(" ", 0, width - 2)
            return text[: cut if cut > 0 else width - 3] + "..."
      test_shorten.py: |
        import pytest

        from strings import shorten


        def test_shortens():
            assert shorten("a stitch in time", 13) == "a stitch..."
            assert shorten("a stitch", 13) == "a stitch"


        def test_tiny_width():
            with pytest.raises(ValueError):
                shorten("anything", 3)
  - kind: idle
    about: Changes nothing.
    files: {}
