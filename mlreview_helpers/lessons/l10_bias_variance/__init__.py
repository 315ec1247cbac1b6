TITLE = "Bias and variance"
ABOUT = "The decomposition, learning curves"
GROUP = "Generalization"
MINUTES = 25
NEEDS = [5, 9]
TOPICS = """
    overfitting, overfit, underfitting, underfit, bias-variance, bias-variance trade-off,
    generalization, model complexity, learning curves, bagging
"""
