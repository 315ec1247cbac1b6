"""For each demo, words and numbers that state its answer. They are model-labelled."""

ANSWER_WORDS = {
    "penalised_polynomial": ["closer to the truth", "about right"],
    "shrink_or_threshold": ["below λ", "lasso", r"\max"],
    "circle_and_diamond": ["corner", "MAP", "zeros"],
    "regularization_paths": ["drops s5"],
}
