"""Writes points, labelled by whether they lie in an ellipse. Those near its edge often have the wrong label."""

import csv
import random
from pathlib import Path

rng = random.Random(7)

for name, count in [("data/train.csv", 300), ("data/valid.csv", 200), ("holdout/test.csv", 200)]:
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    with path.open("w", newline="") as file:
        for _ in range(count):
            x, y = rng.uniform(-2, 2), rng.uniform(-2, 2)
            inside = (x - 0.4) ** 2 + 2 * y**2 + rng.gauss(0, 0.4) < 3
            csv.writer(file).writerow([round(x, 4), round(y, 4), int(inside)])
