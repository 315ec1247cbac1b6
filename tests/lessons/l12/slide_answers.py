"""For each demo, words and numbers that state its answer. They are model-labelled."""

ANSWER_WORDS = {
    "fit_a_family": ["MLE", "highest", "log-likelihood ℓ"],
    "prior_on_a_mean": ["posterior", "MAP", "m_N"],
    "prior_on_a_rate": ["The MAP is 1/6", r"\alpha - 1"],
}
