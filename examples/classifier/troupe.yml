research:
  evaluatorRegistrations:
    - id: loss
      command: python3
      args: [evaluate.py, data/valid.csv]
      metricName: loss
      metricDirection: minimize
      evaluatorFiles: [evaluate.py]
      dataset: { kind: local, files: [data] }
      minImprovement: 1%
      limits:
        peak_mb: { max: 20 }
      holdout:
        command: python3
        args: [evaluate.py, holdout/test.csv]
        files: [holdout]
