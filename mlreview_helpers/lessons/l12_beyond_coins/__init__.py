TITLE = "Beyond coins"
GROUP = "More distributions, classifiers and metrics"
MINUTES = 25
NEEDS = [3, 4]
TOPICS = """
    Gaussian, Gaussian MLE, normal distribution, Poisson, exponential, Gamma, uniform distribution,
    method of moments, Fisher information
"""
