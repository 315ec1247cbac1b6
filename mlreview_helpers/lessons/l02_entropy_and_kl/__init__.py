TITLE = "Entropy and KL divergence"
GROUP = "Probability and estimation"
