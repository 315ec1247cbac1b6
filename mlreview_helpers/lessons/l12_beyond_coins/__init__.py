TITLE = "Beyond coins"
ABOUT = "MLE and MAP for the Gaussian, Poisson, exponential and uniform"
GROUP = "More distributions, classifiers and metrics"
MINUTES = 25
NEEDS = [3, 4]
TOPICS = """
    Gaussian, Gaussian MLE, normal distribution, Poisson, exponential, Gamma, uniform distribution,
    method of moments, Fisher information
"""
