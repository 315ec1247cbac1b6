"""For each demo, words and numbers that state its answer. They are model-labelled."""

ANSWER_WORDS = {
    "kfold_fits": ["triples"],
    "validation_curve": ["lowest", "validation"],
    "feature_leakage": ["leak", "over 0.9", "split"],
    "choose_penalty": ["test error", "test ± 1 SE"],
}
