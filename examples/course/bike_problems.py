from mlreview_helpers.practice import Dice, Number, Problem, See, kind, num


@kind("The rate of passing bikes", section="The estimate")
def bikes_an_hour(dice: Dice) -> Problem:
    counts = dice.wholes(2, 14, 4)
    total = sum(counts)
    return Problem(
        f"In four hours you count {', '.join(map(str, counts))} bikes. The counts are Poisson.",
        Number(
            "What is the MLE of the rate, in bikes an hour?",
            total / 4,
            {"That is the total, not the rate.": total, "That is hours for each bike.": 4 / total},
            rf"The MLE is the mean count, ${total}/4 = {num(total / 4)}$.",
        ),
        see=See("prior_on_a_rate", "Find the peak of the likelihood.", events=total, time=4),
    )
