TITLE = "Naive Bayes"
GROUP = "More distributions, classifiers and metrics"
MINUTES = 22
NEEDS = [3, 4, 6]
TOPICS = """
    generative models, generative, discriminative, Bayes classifier, decision theory,
    Bayesian decision theory, LDA, QDA, GDA, discriminant analysis
"""
