TITLE = "Regularization"
ABOUT = "L2 and L1 as priors, soft thresholding, paths"
GROUP = "Generalization"
MINUTES = 25
NEEDS = [3, 5]
TOPICS = """
    ridge, ridge regression, lasso, lasso regression, L1, L2, L1 norm, L2 norm, weight decay,
    elastic net, sparsity, early stopping, regularized regression
"""
