"""For each demo, words and numbers that state its answer. They are model-labelled."""

ANSWER_WORDS = {
    "softmax_temperature": ["large gaps", "top gap"],
    "softmax_overflow": ["overflow", "no answer", "exp fits"],
    "softmax_regions": ["do not change"],
    "digits_training": ["distinguishes the digits", "largest weight"],
}
