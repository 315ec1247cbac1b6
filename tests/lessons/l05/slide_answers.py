"""For each demo, words and numbers that state its answer. They are model-labelled."""

ANSWER_WORDS = {
    "gaussians_along_line": ["still 3"],
    "least_squares_bowl": ["w is too low", "too flat", "least squares"],
    "posterior_lines": ["posterior draws", "truth", "std. dev."],
}
