TITLE = "Cross-validation"
ABOUT = "K-fold, the one-standard-error rule, leakage"
GROUP = "Generalization"
MINUTES = 25
NEEDS = [9, 10]
TOPICS = """
    CV, k-fold, leave-one-out, LOO, LOOCV, holdout, model selection, hyperparameters,
    hyperparameter tuning, train-test split, data leakage
"""
