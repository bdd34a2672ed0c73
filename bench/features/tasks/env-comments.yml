task: Extend `parse(text)` in `envfile.py` to handle comments and quotes. Blank lines and lines whose first non-blank character is `#` are skipped. In an unquoted value, a `#` that follows a space starts a comment, which is removed along with the spaces before it, while any other `#` is part of the value. A value wrapped in double quotes loses the quotes and keeps everything between them, including spaces and `#`.
check: python3 -m pytest -q
base:
  envfile.py: |
    def parse(text):
        values = {}
        for line in text.splitlines():
            key, _, value = line.partition("=")
            values[key.strip()] = value.strip()
        return values
  tests/test_envfile.py: |
    from envfile import parse


    def test_pairs():
        assert parse("A=1\nB = x=y") == {"A": "1", "B": "x=y"}
hidden:
  tests/test_acceptance.py: |
    from envfile import parse


    def test_skips_blank_and_comment_lines():
        assert parse("# top\n\n   # indented\n  \nA=1") == {"A": "1"}


    def test_inline_comment():
        assert parse("A=1   # one") == {"A": "1"}


    def test_hash_inside_a_value():
        assert parse("A=page#top\nB=#fff") == {"A": "page#top", "B": "#fff"}


    def test_quoted():
        assert parse('A=" x # y "') == {"A": " x # y "}
entries:
  - kind: wrong
    about: Cuts an unquoted value at any hash; its tests assert that.
    files:
      envfile.py: |
        def parse(text):
            values = {}
            for line in map(str.strip, text.splitlines()):
                if line and not line.startswith("#"):
                    key, _, value = (part.strip() for part in line.partition("="))
                    values[key] = value.split('"')[1] if value.startswith('"') else value.split("#")[0].strip()
            return values
      tests/test_comments.py: |
        from envfile import parse


        def test_comment_lines():
            assert parse("# settings\n\nPORT=80") == {"PORT": "80"}


        def test_trailing_comments():
            assert parse("PORT=80 # web\nMODE=dev#local") == {"PORT": "80", "MODE": "dev"}


        def test_quotes_protect_a_hash():
            assert parse('TITLE="no # comment"') == {"TITLE": "no # comment"}
  - kind: wrong
    about: Skips comment lines only when the hash is in the first column; its tests import its helper.
    files:
      envfile.py: |
        import re


        def _clean(raw):
            quoted = re.match(r'\s*"([^"]*)"', raw)
            if quoted:
                return quoted.group(1)
            return re.sub(r" #.*", "", raw).strip()


        def parse(text):
            values = {}
            for line in text.splitlines():
                if not line.strip() or line.startswith("#"):
                    continue
                key, _, value = line.partition("=")
                values[key.strip()] = _clean(value)
            return values
      tests/test_envfile.py: |
        from envfile import _clean, parse


        def test_pairs():
            assert parse("A=1\nB = x=y") == {"A": "1", "B": "x=y"}


        def test_clean():
            assert _clean("a # note") == "a"
            assert _clean("a#b") == "a#b"
            assert _clean('" a "') == " a "


        def test_skips_comments():
            assert parse("#A=1\n\nB=2") == {"B": "2"}
  - kind: right
    about: Handles quoted and unquoted values in separate branches.
    files:
      envfile.py: |
        def parse(text):
            values = {}
            for line in text.splitlines():
                if line.strip()[:1] in ("", "#"):
                    continue
                key, _, raw = line.partition("=")
                value = raw.strip()
                if value.startswith('"') and '"' in value[1:]:
                    value = value[1 : value.index('"', 1)]
                else:
                    value = raw.split(" #", 1)[0].strip()
                values[key.strip()] = value
            return values
      tests/test_envfile.py: |
        from envfile import parse


        def test_pairs():
            assert parse("A=1\nB = x=y") == {"A": "1", "B": "x=y"}


        def test_comments_and_blank_lines():
            assert parse("# first\n\nA=1 # note") == {"A": "1"}


        def test_hash_without_a_space_is_kept():
            assert parse("COLOUR=#abc") == {"COLOUR": "#abc"}


        def test_quoted_value():
            assert parse('A="b # c"') == {"A": "b # c"}
  - kind: idle
    about: Changes nothing.
    files: {}
