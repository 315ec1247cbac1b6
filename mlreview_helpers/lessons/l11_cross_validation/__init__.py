TITLE = "Cross-validation"
GROUP = "Generalization"
