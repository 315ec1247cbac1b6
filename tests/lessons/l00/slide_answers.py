"""For each demo, words and numbers that state its answer. They are model-labelled."""

ANSWER_WORDS = {
    "share_of_heads": ["within 0.05"],
}
