"""For each demo, words and numbers that state its answer. They are model-labelled."""

ANSWER_WORDS = {
    "beta_shapes": ["half as large"],
    "flip_by_flip": ["lies outside"],
    "dirichlet_draws": ["near the corners"],
    "three_sided_die": ["MLE", "MAP", "predictive"],
}
