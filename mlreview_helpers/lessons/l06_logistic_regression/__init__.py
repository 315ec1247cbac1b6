TITLE = "Logistic regression"
GROUP = "Linear models and their training"
