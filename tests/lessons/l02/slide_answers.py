"""For each demo, words and numbers that state its answer. They are model-labelled."""

ANSWER_WORDS = {
    "entropy_as_area": ["all equal", "largest entropy"],
    "joint_against_product": ["uncorrelated", "Y = X²"],
    "kl_between_coins": ["not symmetric", "KL(Q ‖ P)", "0.7370"],
    "letters_against_english": ["a tenth of a bit", "terms of KL"],
    "gaussian_kl_fit": ["covers both", "best Gaussian Q"],
}
