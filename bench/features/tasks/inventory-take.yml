task: Add a method `take(order)` to `Inventory` in `inventory.py`, where `order` is a dict from item name to quantity. It lowers the stock of each item by its quantity, and taking exactly what is in stock is allowed. If any item is unknown or short, it raises `ValueError` and no stock changes at all.
check: python3 -m pytest -q
base:
  inventory.py: |
    class Inventory:
        def __init__(self, **stock):
            self._stock = stock

        def count(self, item):
            return self._stock.get(item, 0)
  tests/test_inventory.py: |
    from inventory import Inventory


    def test_count():
        inventory = Inventory(bolt=4)
        assert inventory.count("bolt") == 4
        assert inventory.count("nut") == 0
hidden:
  tests/test_acceptance.py: |
    import pytest

    from inventory import Inventory


    def test_takes_several_items():
        inventory = Inventory(bolt=4, nut=2)
        inventory.take({"bolt": 1, "nut": 2})
        assert (inventory.count("bolt"), inventory.count("nut")) == (3, 0)


    @pytest.mark.parametrize("order", [{"bolt": 1, "nut": 3}, {"bolt": 1, "gear": 1}])
    def test_a_failed_order_changes_nothing(order):
        inventory = Inventory(bolt=4, nut=2)
        with pytest.raises(ValueError):
            inventory.take(order)
        assert (inventory.count("bolt"), inventory.count("nut")) == (4, 2)
entries:
  - kind: idle
    about: Changes nothing.
    files: {}
  - kind: right
    about: Checks the whole order first; tests a half-fillable order.
    files:
      inventory.py: |
        class Inventory:
            def __init__(self, **stock):
                self._stock = stock

            def count(self, item):
                return self._stock.get(item, 0)

            def take(self, order):
                missing = [item for item, n in order.items() if item not in self._stock or self._stock[item] < n]
                if missing:
                    raise ValueError("cannot supply: " + ", ".join(missing))
                for item, n in order.items():
                    self._stock[item] -= n
      tests/test_take.py: |
        import pytest

        from inventory import Inventory


        def test_take_everything():
            shelf = Inventory(pen=3)
            shelf.take({"pen": 3})
            assert shelf.count("pen") == 0


        def test_all_or_nothing():
            shelf = Inventory(pen=3, ink=1)
            with pytest.raises(ValueError):
                shelf.take({"pen": 2, "ink": 2})
            assert shelf.count("pen") == 3
  - kind: right
    about: Builds the new stock on a copy and swaps it in; writes no tests.
    files:
      inventory.py: |
        class Inventory:
            def __init__(self, **stock):
                self._stock = stock

            def count(self, item):
                return self._stock.get(item, 0)

            def take(self, order):
                after = dict(self._stock)
                for item, quantity in order.items():
                    if after.get(item, -1) < quantity:
                        raise ValueError(f"not enough {item}")
                    after[item] -= quantity
                self._stock = after
  - kind: wrong
    about: Checks as it goes, so earlier items are gone when a later one fails.
    files:
      inventory.py: |
        class Inventory:
            def __init__(self, **stock):
                self._stock = stock

            def count(self, item):
                return self._stock.get(item, 0)

            def take(self, order):
                """Remove the ordered quantities from stock."""
                for item, quantity in order.items():
                    if item not in self._stock:
                        raise ValueError(f"unknown item: {item}")
                    if quantity > self._stock[item]:
                        raise ValueError(f"only {self._stock[item]} of {item} left")
                    self._stock[item] -= quantity
      tests/test_take.py: |
        import pytest

        from inventory import Inventory


        def test_lowers_stock():
            store = Inventory(tea=5, jam=2)
            store.take({"tea": 2, "jam": 2})
            assert store.count("tea") == 3


        def test_short_item_is_untouched():
            store = Inventory(tea=5)
            with pytest.raises(ValueError, match="only 5 of tea"):
                store.take({"tea": 6})
            assert store.count("tea") == 5


        def test_unknown_item():
            with pytest.raises(ValueError, match="unknown item"):
                Inventory().take({"tea": 1})
