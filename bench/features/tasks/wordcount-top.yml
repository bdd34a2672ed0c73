task: Add a `--top N` option to the command line in `wordcount.py`, whose entry point is `main(argv)`. With it, the program prints the N most frequent whitespace-separated words of the file instead of the total, one per line as `word count`, most frequent first. Words are counted and printed in lowercase, and ties are listed in alphabetical order. Without the option the output stays as it is.
check: python3 -m pytest -q
base:
  wordcount.py: |
    import argparse
    from pathlib import Path


    def main(argv=None):
        parser = argparse.ArgumentParser()
        parser.add_argument("file", type=Path)
        args = parser.parse_args(argv)
        words = args.file.read_text().split()
        print(len(words))


    if __name__ == "__main__":
        main()
  tests/test_wordcount.py: |
    from wordcount import main


    def test_prints_the_total(tmp_path, capsys):
        file = tmp_path / "in.txt"
        file.write_text("one two\nthree")
        main([str(file)])
        assert capsys.readouterr().out == "3\n"
hidden:
  tests/test_acceptance.py: |
    import pytest

    from wordcount import main


    @pytest.mark.parametrize(
        "options, expected",
        [
            (["--top", "2"], "pear 3\napple 2\n"),
            (["--top", "9"], "pear 3\napple 2\nplum 2\nfig 1\n"),
            ([], "8\n"),
        ],
    )
    def test_output(tmp_path, capsys, options, expected):
        file = tmp_path / "fruit.txt"
        file.write_text("plum Pear plum fig\npear apple PEAR apple")
        main([str(file), *options])
        assert capsys.readouterr().out == expected
entries:
  - kind: wrong
    about: Uses most_common, so ties keep their order in the file.
    files:
      wordcount.py: |
        import argparse
        from collections import Counter
        from pathlib import Path


        def main(argv=None):
            parser = argparse.ArgumentParser()
            parser.add_argument("file", type=Path)
            parser.add_argument("--top", type=int)
            args = parser.parse_args(argv)
            words = args.file.read_text().split()
            if args.top is None:
                print(len(words))
                return
            for word, count in Counter(map(str.lower, words)).most_common(args.top):
                print(word, count)


        if __name__ == "__main__":
            main()
      tests/test_wordcount.py: |
        from wordcount import main


        def test_prints_the_total(tmp_path, capsys):
            file = tmp_path / "in.txt"
            file.write_text("one two\nthree")
            main([str(file)])
            assert capsys.readouterr().out == "3\n"


        def test_top_ignores_case(tmp_path, capsys):
            file = tmp_path / "in.txt"
            file.write_text("The cat and the dog and THE bird")
            main([str(file), "--top", "2"])
            assert capsys.readouterr().out == "the 3\nand 2\n"
  - kind: idle
    about: Changes nothing.
    files: {}
  - kind: right
    about: Sorts by count and then by word; tests a tie.
    files:
      wordcount.py: |
        import argparse
        from pathlib import Path


        def main(argv=None):
            parser = argparse.ArgumentParser()
            parser.add_argument("file", type=Path)
            parser.add_argument("--top", type=int, metavar="N", help="list the N most frequent words")
            args = parser.parse_args(argv)
            words = args.file.read_text().split()
            if args.top is not None:
                counts = {}
                for word in words:
                    counts[word.lower()] = counts.get(word.lower(), 0) + 1
                for word in sorted(counts, key=lambda w: (-counts[w], w))[: args.top]:
                    print(f"{word} {counts[word]}")
            else:
                print(len(words))


        if __name__ == "__main__":
            main()
      tests/test_top.py: |
        from wordcount import main


        def top(tmp_path, capsys, text, n):
            path = tmp_path / "words.txt"
            path.write_text(text)
            main(["--top", str(n), str(path)])
            return capsys.readouterr().out.splitlines()


        def test_most_frequent_first(tmp_path, capsys):
            assert top(tmp_path, capsys, "a B b", 1) == ["b 2"]


        def test_ties_are_alphabetical(tmp_path, capsys):
            assert top(tmp_path, capsys, "z y x", 2) == ["x 1", "y 1"]
