TITLE = "Beta and Dirichlet"
ABOUT = "Conjugacy, credible intervals, a three-sided die by hand"
GROUP = "Probability and estimation"
MINUTES = 25
NEEDS = [3]
TOPICS = """
    conjugate prior, conjugacy, beta-binomial, Dirichlet-multinomial, pseudo-counts, smoothing,
    Laplace smoothing, categorical, multinomial
"""
