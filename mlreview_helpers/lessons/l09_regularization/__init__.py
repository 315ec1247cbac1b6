TITLE = "Regularization"
GROUP = "Generalization"
