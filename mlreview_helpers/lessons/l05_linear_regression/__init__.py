TITLE = "Linear regression"
ABOUT = "Least squares as MLE, slope and correlation, ridge as MAP"
GROUP = "Linear models and their training"
MINUTES = 25
NEEDS = [1, 3]
TOPICS = """
    least squares, OLS, normal equations, polynomial regression, basis functions, linear models,
    R squared
"""
