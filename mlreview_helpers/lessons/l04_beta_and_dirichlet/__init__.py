TITLE = "Beta and Dirichlet"
GROUP = "Probability and estimation"
