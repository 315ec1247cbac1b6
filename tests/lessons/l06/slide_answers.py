"""For each demo, words and numbers that state its answer. They are model-labelled."""

ANSWER_WORDS = {
    "sigmoid_losses": ["overconfident", "larger loss"],
    "logistic_training": ["too large", "uphill"],
    "separable_classes": ["without limit", "NLL"],
}
