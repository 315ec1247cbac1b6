"""For each demo, words and numbers that state its answer. They are model-labelled."""

ANSWER_WORDS = {
    "four_counts": ["less accurate", "0.9900", "always “no”"],
    "roc_by_hand": ["steps right", "ROC curve"],
    "threshold_and_prevalence": ["have not moved", r"\pi"],
    "reliability_diagram": ["unchanged"],
    "judge_your_file": ["ROC curve", "AUC", "TP"],
}
