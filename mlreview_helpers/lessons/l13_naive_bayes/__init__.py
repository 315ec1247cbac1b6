TITLE = "Naive Bayes"
GROUP = "More distributions, classifiers and metrics"
