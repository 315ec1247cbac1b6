TITLE = "The learning problem"
ABOUT = "Kinds of task, parametric and nonparametric models, losses"
GROUP = "First steps"
MINUTES = 25
NEEDS = [0]
TOPICS = """
    supervised learning, loss function, empirical risk minimization, ERM, kNN, nearest neighbours,
    k nearest neighbours, MSE, MAE, Huber, quantile regression, curse of dimensionality
"""
