TITLE = "Optimizers"
ABOUT = "The learning rate, minibatches, momentum, RMSprop, Newton's method"
GROUP = "Linear models and their training"
MINUTES = 25
NEEDS = [5]
TOPICS = """
    optimization, gradient descent, gradient, descent, GD, SGD, stochastic gradient descent,
    minibatch, learning rate, momentum, Adam, RMSprop, Newton, Newton's method, convex, convexity,
    convex optimization
"""
