TITLE = "Beyond coins"
GROUP = "More distributions, classifiers and metrics"
