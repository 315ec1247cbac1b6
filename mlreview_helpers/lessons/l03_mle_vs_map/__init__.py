TITLE = "Maximum likelihood and MAP"
GROUP = "Probability and estimation"
