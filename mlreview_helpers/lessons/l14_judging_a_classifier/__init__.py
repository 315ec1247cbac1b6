TITLE = "Judging a classifier"
ABOUT = "Precision and recall, ROC curves, calibration"
GROUP = "More distributions, classifiers and metrics"
MINUTES = 25
NEEDS = [6, 11]
TOPICS = """
    ROC, ROC curve, AUC, ROC AUC, precision, recall, precision-recall, PR curve, F1, F-score,
    accuracy, confusion matrix, metrics, evaluation, evaluation metrics, model evaluation,
    classification metrics, calibration, class imbalance, imbalanced data
"""
