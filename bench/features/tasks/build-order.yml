task: Add `build_order(deps)` to `graph.py`, where `deps` maps each name to a list of the names it depends on. It returns a list holding every name exactly once, each after all of its dependencies, including names that appear only as a dependency. If the dependencies form a cycle, it raises `ValueError`.
check: python3 -m pytest -q
base:
  graph.py: |
    def dependents(deps, name):
        return sorted(other for other, needs in deps.items() if name in needs)
  tests/test_graph.py: |
    from graph import dependents


    def test_dependents():
        assert dependents({"app": ["lib"], "lib": []}, "lib") == ["app"]
hidden:
  tests/test_acceptance.py: |
    import pytest

    from graph import build_order


    @pytest.mark.parametrize(
        "deps",
        [
            {},
            {"app": ["lib"], "lib": ["zlib"]},
            {"top": ["left", "right"], "left": ["base"], "right": ["base"], "base": [], "solo": []},
        ],
    )
    def test_order(deps):
        order = build_order(deps)
        assert sorted(order) == sorted(set(deps).union(*deps.values()))
        assert all(order.index(need) < order.index(name) for name in deps for need in deps[name])


    @pytest.mark.parametrize("deps", [{"a": ["a"]}, {"a": ["b"], "b": ["c"], "c": ["a"]}])
    def test_cycle(deps):
        with pytest.raises(ValueError):
            build_order(deps)
entries:
  - kind: idle
    about: Changes nothing.
    files: {}
  - kind: wrong
    about: Leaves out names that appear only as a dependency.
    files:
      graph.py: |
        def dependents(deps, name):
            return sorted(other for other, needs in deps.items() if name in needs)


        def build_order(deps):
            waiting = dict(deps)
            order = []
            while waiting:
                ready = sorted(name for name, needs in waiting.items() if not any(n in waiting for n in needs))
                if not ready:
                    raise ValueError("dependency cycle")
                for name in ready:
                    order.append(name)
                    del waiting[name]
            return order
      tests/test_build_order.py: |
        import pytest

        from graph import build_order


        def test_chain():
            assert build_order({"c": ["b"], "b": ["a"], "a": []}) == ["a", "b", "c"]


        def test_cycle():
            with pytest.raises(ValueError):
                build_order({"a": ["b"], "b": ["a"]})
  - kind: right
    about: Depth-first search; its tests assert one of several valid orders.
    files:
      graph.py: |
        def dependents(deps, name):
            return sorted(other for other, needs in deps.items() if name in needs)


        def build_order(deps):
            order = []

            def visit(name, path):
                if name in path:
                    raise ValueError("cycle: " + " -> ".join([*path, name]))
                if name not in order:
                    for need in deps.get(name, []):
                        visit(need, [*path, name])
                    order.append(name)

            for name in deps:
                visit(name, [])
            return order
      tests/test_order.py: |
        import pytest

        from graph import build_order


        def test_dependencies_come_first():
            deps = {"site": ["theme", "pages"], "theme": ["fonts"], "pages": []}
            assert build_order(deps) == ["fonts", "theme", "pages", "site"]


        def test_cycle():
            with pytest.raises(ValueError):
                build_order({"x": ["y"], "y": ["x"]})
  - kind: right
    about: Delegates to graphlib; one thin test.
    files:
      graph.py: |
        from graphlib import TopologicalSorter


        def dependents(deps, name):
            return sorted(other for other, needs in deps.items() if name in needs)


        def build_order(deps):
            # graphlib.CycleError is a ValueError.
            return list(TopologicalSorter(deps).static_order())
      tests/test_graph.py: |
        from graph import build_order, dependents


        def test_dependents():
            assert dependents({"app": ["lib"], "lib": []}, "lib") == ["app"]


        def test_build_order():
            assert build_order({"app": ["lib"], "lib": []}) == ["lib", "app"]
  - kind: wrong
    about: Takes any name seen twice for a cycle, so shared dependencies are rejected.
    files:
      graph.py: |
        def dependents(deps, name):
            return sorted(other for other, needs in deps.items() if name in needs)


        def build_order(deps):
            order, seen = [], set()

            def walk(name):
                if name in seen:
                    raise ValueError(f"cycle at {name}")
                seen.add(name)
                for need in deps.get(name, ()):
                    walk(need)
                order.append(name)

            for name in deps:
                if name not in seen:
                    walk(name)
            return order
      tests/test_build_order.py: |
        import pytest

        from graph import build_order


        def test_includes_undeclared_names():
            assert build_order({"web": ["api"], "api": ["db"]}) == ["db", "api", "web"]


        def test_self_dependency():
            with pytest.raises(ValueError):
                build_order({"a": ["a"]})
