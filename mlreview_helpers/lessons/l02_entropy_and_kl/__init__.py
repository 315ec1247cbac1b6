TITLE = "Entropy and KL divergence"
ABOUT = "Information, mutual information, cross-entropy"
GROUP = "Probability and estimation"
MINUTES = 25
NEEDS = [1]
TOPICS = """
    information theory, cross-entropy, KL, KLD, Kullback-Leibler, mutual information,
    information gain
"""
