"""Logistic regression, trained by stochastic gradient descent."""

import math
import random

EPOCHS = 6
LEARNING_RATE = 0.05


def features(x, y):
    return [1.0, x, y]


def train(rows, seed):
    """Returns a function that gives the probability that a point has the label 1."""
    rng = random.Random(seed)
    weights = [rng.gauss(0, 0.1) for _ in features(0, 0)]

    def predict(x, y):
        score = sum(weight * value for weight, value in zip(weights, features(x, y)))
        return 1 / (1 + math.exp(-score))

    for epoch in range(EPOCHS):
        for x, y, label in rng.sample(rows, len(rows)):
            step = LEARNING_RATE / (1 + epoch) * (label - predict(x, y))
            for index, value in enumerate(features(x, y)):
                weights[index] += step * value
    return predict
