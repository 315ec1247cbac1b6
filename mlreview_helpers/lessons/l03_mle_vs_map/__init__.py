TITLE = "Maximum likelihood and MAP"
ABOUT = "Likelihood, prior, posterior, the predictive"
GROUP = "Probability and estimation"
MINUTES = 20
NEEDS = [0]
TOPICS = """
    MLE, maximum likelihood estimation, MAP estimation, maximum a posteriori, parameter estimation,
    prior, posterior, Bayes' rule, Bayes' theorem, Bernoulli, coin, Bayesian
"""
