TITLE = "Bias and variance"
GROUP = "Generalization"
