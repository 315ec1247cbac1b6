TITLE = "Optimizers"
GROUP = "Linear models and their training"
