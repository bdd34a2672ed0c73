task: 'Add `is_isbn10(text)` to `validators.py`, returning `True` or `False` and never raising for a string. Hyphens and spaces are ignored, and what remains must be exactly ten characters: nine digits, then a digit or an `X` in either case, which stands for 10. The text is valid when the sum of these values, weighted 10 down to 1, is divisible by 11.'
check: python3 -m pytest -q
base:
  validators.py: |
    import re


    def is_hex_colour(text):
        return re.fullmatch(r"#[0-9a-fA-F]{6}", text) is not None
  tests/test_validators.py: |
    from validators import is_hex_colour


    def test_hex_colour():
        assert is_hex_colour("#00ff7A")
        assert not is_hex_colour("00ff7a")
hidden:
  tests/test_acceptance.py: |
    import pytest

    from validators import is_isbn10


    @pytest.mark.parametrize("text", ["1111111111", "1-234-56789-X", "1 234 56789 x"])
    def test_valid(text):
        assert is_isbn10(text) is True


    @pytest.mark.parametrize("text", ["", "1111111112", "111111111", "11111111110", "X000000050", "11111a1111"])
    def test_invalid(text):
        assert is_isbn10(text) is False
entries:
  - kind: right
    about: Checks the shape with a pattern, then the sum; thin tests.
    files:
      validators.py: |
        import re


        def is_hex_colour(text):
            return re.fullmatch(r"#[0-9a-fA-F]{6}", text) is not None


        def is_isbn10(text):
            code = re.sub(r"[- ]", "", text).upper()
            if not re.fullmatch(r"[0-9]{9}[0-9X]", code):
                return False
            return sum((10 - i) * "0123456789X".index(c) for i, c in enumerate(code)) % 11 == 0
      tests/test_validators.py: |
        from validators import is_hex_colour, is_isbn10


        def test_hex_colour():
            assert is_hex_colour("#00ff7A")
            assert not is_hex_colour("00ff7a")


        def test_isbn10():
            assert is_isbn10("1-234-56789-X")
            assert not is_isbn10("1-234-56789-0")
  - kind: wrong
    about: Accepts an X in any position.
    files:
      validators.py: |
        import re


        def is_hex_colour(text):
            return re.fullmatch(r"#[0-9a-fA-F]{6}", text) is not None


        def is_isbn10(text):
            """Tell whether text is a valid ten-character ISBN."""
            chars = [c for c in text if c not in "- "]
            if len(chars) != 10:
                return False
            total = 0
            for weight, char in zip(range(10, 0, -1), chars):
                if char in "xX":
                    total += weight * 10
                elif char in "0123456789":
                    total += weight * int(char)
                else:
                    return False
            return total % 11 == 0
      tests/test_isbn.py: |
        import pytest

        from validators import is_isbn10


        @pytest.mark.parametrize("text", ["2222222222", "123456789X", "123456789x", "2 222-22222 2"])
        def test_accepts(text):
            assert is_isbn10(text)


        @pytest.mark.parametrize("text", ["", "222222222", "2222222223", "abcdefghij"])
        def test_rejects(text):
            assert not is_isbn10(text)
  - kind: wrong
    about: Accepts only an uppercase X.
    files:
      validators.py: |
        import re


        def is_hex_colour(text):
            return re.fullmatch(r"#[0-9a-fA-F]{6}", text) is not None


        def is_isbn10(text):
            s = text.replace("-", "").replace(" ", "")
            if re.fullmatch(r"\d{9}[\dX]", s) is None:
                return False
            values = [10 if c == "X" else int(c) for c in s]
            return sum(v * w for v, w in zip(values, range(10, 0, -1))) % 11 == 0
      tests/test_isbn10.py: |
        from validators import is_isbn10


        def test_checksum():
            assert is_isbn10("3-333-33333-3")
            assert not is_isbn10("3-333-33333-4")


        def test_x_only_at_the_end():
            assert is_isbn10("123456789X")
            assert not is_isbn10("X000000050")
  - kind: idle
    about: Changes nothing.
    files: {}
