"""For each demo, words and numbers that state its answer. They are model-labelled."""

ANSWER_WORDS = {
    "likelihood": ["narrower"],
    "coin": ["MAP", "0.4000", "posterior"],
    "mle_against_map": ["halves the error", "MAP error"],
}
