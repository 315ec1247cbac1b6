"""For each demo, words and numbers that state its answer. They are model-labelled."""

ANSWER_WORDS = {
    "shrunken_mean": ["half the error", r"(1-c)^2"],
    "bias_variance_refits": ["too flexible", "variance"],
    "learning_curves": ["more data help", "gap"],
}
