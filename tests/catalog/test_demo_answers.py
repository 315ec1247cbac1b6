"""Every demo's slide asks before it tells."""

import pytest

from mlreview_helpers import demos
from mlreview_helpers.live import Panel
from mlreview_helpers.live.model.frame import DRAGGED
from mlreview_helpers.live.model.host import without_widgets
from tests.lesson_folders import each_name

pytestmark = pytest.mark.filterwarnings("error")

# Words and numbers that state each answer. None may be in view with the question, and each must be
# after the reveal. They are model-labelled.
TELLING = {
    "share_of_heads": ["within 0.05"],
    "pixel_zoom": ["none of them says so"],
    "line_against_neighbours": ["cannot bend", "line's error"],
    "one_price_for_all": ["median"],
    "line_by_hand": ["least possible"],
    "entropy_as_area": ["all equal", "largest entropy"],
    "joint_against_product": ["uncorrelated", "Y = X²"],
    "kl_between_coins": ["not symmetric", "KL(Q ‖ P)", "0.7370"],
    "letters_against_english": ["a tenth of a bit", "terms of KL"],
    "gaussian_kl_fit": ["covers both", "best Gaussian Q"],
    "likelihood": ["narrower"],
    "coin": ["MAP", "0.4000", "posterior"],
    "mle_against_map": ["halves the error", "MAP error"],
    "beta_shapes": ["half as large"],
    "flip_by_flip": ["lies outside"],
    "dirichlet_draws": ["near the corners"],
    "three_sided_die": ["MLE", "MAP", "predictive"],
    "gaussians_along_line": ["still 3"],
    "least_squares_bowl": ["w is too low", "too flat", "least squares"],
    "posterior_lines": ["posterior draws", "truth", "std. dev."],
    "sigmoid_losses": ["overconfident", "larger loss"],
    "logistic_training": ["too large", "uphill"],
    "separable_classes": ["without limit", "NLL"],
    "softmax_temperature": ["large gaps", "top gap"],
    "softmax_overflow": ["overflow", "no answer", "exp fits"],
    "softmax_regions": ["do not change"],
    "digits_training": ["distinguishes the digits", "largest weight"],
    "learning_rate": ["2/L", "ηL", "diverges"],
    "minibatch_sampling": ["same loop", "sorted"],
    "momentum_stability": ["converges", "stability limit", r"2 (1 + \beta)"],
    "optimizer_race": ["never reaches"],
    "penalised_polynomial": ["closer to the truth", "about right"],
    "shrink_or_threshold": ["below λ", "lasso", r"\max"],
    "circle_and_diamond": ["corner", "MAP", "zeros"],
    "regularization_paths": ["drops s5"],
    "shrunken_mean": ["half the error", r"(1-c)^2"],
    "bias_variance_refits": ["too flexible", "variance"],
    "learning_curves": ["more data help", "gap"],
    "kfold_fits": ["triples"],
    "validation_curve": ["lowest", "validation"],
    "feature_leakage": ["leak", "over 0.9", "split"],
    "choose_penalty": ["test error", "test ± 1 SE"],
    "fit_a_family": ["MLE", "highest", "log-likelihood ℓ"],
    "prior_on_a_mean": ["posterior", "MAP", "m_N"],
    "prior_on_a_rate": ["The MAP is 1/6", r"\alpha - 1"],
    "thousand_people": ["0.1538", "well, positive", "posterior"],
    "two_gaussians": ["towards the rare class"],
    "spam_filter": ["impossible", "posterior", "P(spam)"],
    "four_counts": ["less accurate", "0.9900", "always “no”"],
    "roc_by_hand": ["steps right", "ROC curve"],
    "threshold_and_prevalence": ["have not moved", r"\pi"],
    "reliability_diagram": ["unchanged"],
    "judge_your_file": ["ROC curve", "AUC", "TP"],
}


@pytest.fixture(params=each_name("demos"))
def name(request):
    return request.param


@pytest.fixture
def session(name):
    with without_widgets():
        return demos.catalog()[name]()


def marks_in_view(frame, *, is_hidden):
    return [
        mark
        for plot in frame.panels
        for index, mark in enumerate(plot.marks)
        if not (is_hidden and index in plot.answer_marks)
    ]


def words_in_view(session, *, is_hidden):
    """All but the question. The page's own test holds it to the same rules."""
    frame = session.frame
    words = [
        mark.options.get("words", mark.label) for mark in marks_in_view(frame, is_hidden=is_hidden)
    ]
    for plot in frame.panels:
        if not (is_hidden and plot.axes_are_answer):
            words += [plot.title, plot.x.label, plot.y.label]
    for name, line in zip(frame.readout, frame.summary().splitlines()[1:], strict=False):
        if not is_hidden or name in frame.given:
            words.append(line)
    words += [f"{shown['label']} {shown.get('text')}" for shown in frame.controls.values()]
    if not (is_hidden and frame.formula_is_answer):
        words.append(session.formula)
    if not is_hidden:
        words += [frame.caption, *frame.scenes]
    return "\n".join(words)


def test_the_answer_comes_only_with_the_reveal(name, session):
    assert name in TELLING, "List the words that give its answer away."
    asked = words_in_view(session, is_hidden=True)
    if session.frame.answer_scene:
        session.show_scene(session.frame.answer_scene)
    revealed = words_in_view(session, is_hidden=False)
    assert [words for words in TELLING[name] if words in asked] == []
    assert [words for words in TELLING[name] if words not in revealed] == []


def test_its_answer_is_declared_and_leaves_a_picture_to_ask_about(session):
    answer, frame = session.answer, session.frame
    answer.check_names(frame)
    assert len(session.question) <= 105  # two lines of a slide
    assert answer.marks or answer.axes or answer.scene
    assert any(mark.kind not in DRAGGED for mark in marks_in_view(frame, is_hidden=True))
    assert set(frame.readout) - set(frame.given) or answer.scene
    in_view = {mark.label for mark in marks_in_view(frame, is_hidden=True)}
    for part in answer.marks:
        assert part not in in_view, "`given` undoes it."
    if any(isinstance(part, Panel) for part in answer.marks):
        assert any(plot.answer_marks for plot in frame.panels)
    if answer.scene:
        assert frame.answer_scene == answer.scene != frame.scene
