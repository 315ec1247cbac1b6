"""For each demo, words and numbers that state its answer. They are model-labelled."""

ANSWER_WORDS = {
    "thousand_people": ["0.1538", "well, positive", "posterior"],
    "two_gaussians": ["towards the rare class"],
    "spam_filter": ["impossible", "posterior", "P(spam)"],
}
