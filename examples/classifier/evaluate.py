"""Trains the model, and prints its loss on the file that is named, with the memory that it took."""

import csv
import json
import math
import os
import sys
import tracemalloc


def read(path):
    with open(path, newline="") as file:
        return [(float(x), float(y), int(label)) for x, y, label in csv.reader(file)]


tracemalloc.start()
import model  # After the start, so that what it allocates as it loads counts too.

predict = model.train(read("data/train.csv"), int(os.environ.get("TROUPE_SEED", "0")))
chances = [predict(x, y) if label else 1 - predict(x, y) for x, y, label in read(sys.argv[1])]
result = {
    "loss": -sum(math.log(min(1, max(chance, 1e-9))) for chance in chances) / len(chances),
    "accuracy": sum(chance > 0.5 for chance in chances) / len(chances),
    "peak_mb": round(tracemalloc.get_traced_memory()[1] / 2**20, 1),
}
print(json.dumps(result))
