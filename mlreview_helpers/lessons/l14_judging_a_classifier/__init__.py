TITLE = "Judging a classifier"
GROUP = "More distributions, classifiers and metrics"
