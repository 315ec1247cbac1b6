TITLE = "Logistic regression"
ABOUT = "The sigmoid, the loss and its gradient, separable data, feature maps"
GROUP = "Linear models and their training"
MINUTES = 23
NEEDS = [3, 5]
TOPICS = """
    sigmoid, log loss, binary cross-entropy, BCE, binary classification, classification,
    decision boundary, linear classification, linear models, perceptron
"""
