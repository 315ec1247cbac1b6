"""Steps that derivations in several lessons share."""

from ._kit import Formula, slope_of

THETA = {"θ": (0.05, 0.95)}


def derivative_of_coin_form(a: int, b: int, lost_minus: str) -> Formula:
    """The step after a log-likelihood of the form a ln θ + b ln(1 − θ).

    `lost_minus` is the message for the slip of forgetting the inner derivative.
    """
    return Formula(
        r"Differentiate it with respect to $\theta$.",
        f"{a}/θ - {b}/(1 - θ)",
        {lost_minus: f"{a}/θ + {b}/(1 - θ)"},
        rf"By the chain rule, it is $\frac{{{a}}}{{\theta}} - \frac{{{b}}}{{1-\theta}}$.",
        variables=THETA,
        is_derivative=True,
        carry=lambda log_likelihood: slope_of(log_likelihood, "θ"),
    )
