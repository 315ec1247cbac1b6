TITLE = "Softmax"
ABOUT = "Many classes, log-sum-exp, handwritten digits"
GROUP = "Linear models and their training"
MINUTES = 22
NEEDS = [2, 6]
TOPICS = """
    multiclass, multiclass classification, softmax regression, multinomial logistic regression,
    one-hot, log-sum-exp, classification, linear classification, linear models
"""
