TITLE = "Naive Bayes"
ABOUT = "Base rates, the Bayes classifier, smoothing"
GROUP = "More distributions, classifiers and metrics"
MINUTES = 22
NEEDS = [3, 4, 6]
TOPICS = """
    generative models, generative, discriminative, Bayes classifier, decision theory,
    Bayesian decision theory, LDA, QDA, GDA, discriminant analysis
"""
