task: Add `add_business_days(day, count, holidays=())` to `workdays.py`, returning the `datetime.date` that is `count` business days after `day`. Saturdays, Sundays and the dates in `holidays` are not business days. A negative count moves backwards, and a count of 0 returns `day` itself even if it is not a business day.
check: python3 -m pytest -q
base:
  workdays.py: |
    from datetime import timedelta


    def is_weekend(day):
        return day.weekday() >= 5


    def next_day(day):
        return day + timedelta(days=1)
  tests/test_workdays.py: |
    from datetime import date

    from workdays import is_weekend


    def test_is_weekend():
        assert is_weekend(date(2024, 3, 2))
        assert not is_weekend(date(2024, 3, 4))
hidden:
  tests/test_acceptance.py: |
    from datetime import date

    from workdays import add_business_days


    def test_skips_weekends_and_holidays():
        assert add_business_days(date(2024, 3, 1), 1) == date(2024, 3, 4)
        assert add_business_days(date(2024, 3, 1), 2, [date(2024, 3, 4)]) == date(2024, 3, 6)


    def test_backwards():
        assert add_business_days(date(2024, 3, 4), -1, [date(2024, 3, 1)]) == date(2024, 2, 29)


    def test_zero_on_a_weekend():
        assert add_business_days(date(2024, 3, 2), 0) == date(2024, 3, 2)
entries:
  - kind: idle
    about: Changes nothing.
    files: {}
  - kind: right
    about: Steps a day at a time in either direction.
    files:
      workdays.py: |
        from datetime import timedelta


        def is_weekend(day):
            return day.weekday() >= 5


        def next_day(day):
            return day + timedelta(days=1)


        def add_business_days(day, count, holidays=()):
            step = timedelta(days=1 if count > 0 else -1)
            remaining = abs(count)
            while remaining:
                day += step
                if not is_weekend(day) and day not in holidays:
                    remaining -= 1
            return day
      tests/test_business_days.py: |
        from datetime import date

        from workdays import add_business_days

        FRIDAY = date(2024, 5, 10)
        MONDAY = date(2024, 5, 13)


        def test_over_a_weekend_both_ways():
            assert add_business_days(FRIDAY, 1) == MONDAY
            assert add_business_days(MONDAY, -1) == FRIDAY


        def test_holiday():
            assert add_business_days(FRIDAY, 1, holidays={MONDAY}) == date(2024, 5, 14)


        def test_zero_stays_put():
            assert add_business_days(date(2024, 5, 11), 0) == date(2024, 5, 11)
  - kind: wrong
    about: Rolls a count of 0 forward to a business day, and tests that.
    files:
      workdays.py: |
        from datetime import timedelta


        def is_weekend(day):
            return day.weekday() >= 5


        def next_day(day):
            return day + timedelta(days=1)


        def add_business_days(day, count, holidays=()):
            closed = set(holidays)
            step = timedelta(days=-1 if count < 0 else 1)

            def roll(current):
                while is_weekend(current) or current in closed:
                    current += step
                return current

            for _ in range(abs(count)):
                day = roll(day + step)
            return roll(day)
      tests/test_workdays.py: |
        from datetime import date

        from workdays import add_business_days, is_weekend


        def test_is_weekend():
            assert is_weekend(date(2024, 3, 2))
            assert not is_weekend(date(2024, 3, 4))


        def test_a_full_week():
            assert add_business_days(date(2024, 1, 8), 5) == date(2024, 1, 15)
            assert add_business_days(date(2024, 1, 15), -5) == date(2024, 1, 8)


        def test_zero_lands_on_a_business_day():
            assert add_business_days(date(2024, 1, 8), 0) == date(2024, 1, 8)
            assert add_business_days(date(2024, 1, 6), 0) == date(2024, 1, 8)
