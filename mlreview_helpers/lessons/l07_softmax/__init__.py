TITLE = "Softmax"
GROUP = "Linear models and their training"
