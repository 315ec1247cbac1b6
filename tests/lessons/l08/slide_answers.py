"""For each demo, words and numbers that state its answer. They are model-labelled."""

ANSWER_WORDS = {
    "learning_rate": ["2/L", "ηL", "diverges"],
    "minibatch_sampling": ["same loop", "sorted"],
    "momentum_stability": ["converges", "stability limit", r"2 (1 + \beta)"],
    "optimizer_race": ["never reaches"],
}
