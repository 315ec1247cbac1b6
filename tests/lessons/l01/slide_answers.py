"""For each demo, words and numbers that state its answer. They are model-labelled."""

ANSWER_WORDS = {
    "pixel_zoom": ["none of them says so"],
    "line_against_neighbours": ["cannot bend", "line's error"],
    "one_price_for_all": ["median"],
    "line_by_hand": ["least possible"],
}
