TITLE = "Linear regression"
GROUP = "Linear models and their training"
