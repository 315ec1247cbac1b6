"""The search, with what students type."""

import re

import nbformat
from playwright.sync_api import expect

from tests.system.support.accessibility import violations

# The lesson and the section that come first, and queries that must lead there. Model-labelled.
FIRST = {
    "01 Learning is finding a function": ["iid", "i.i.d.", "loss"],
    "02 Entropy": ["entropy", "entorpy"],
    "02 The cost of a wrong belief": ["KL", "cross entropy", "crossentropy", "cross-entropies"],
    "03 The maximum": ["MLE", "maximum likelihood"],
    "03 What you knew before": ["MAP", "bayes rule", "Bayes’ theorem", "priors"],
    "03 Why everyone takes the log": ["log likelihood"],
    "04 From two faces to many: the Dirichlet distribution": ["dirich"],
    "04 The Beta distribution": ["beta distribution", "β distribution"],
    "04 Smoothing": ["Laplace smoothing"],
    "05 The closed form": ["normal equation"],
    "05 Slope and correlation": ["R2", "R²"],
    "06 From odds to the sigmoid": ["sigmoid", "logistc regresion"],
    "07 From the sigmoid to C classes": ["softmax", "soft max"],
    "08 Gradient descent": ["learning rate", "gradient descent", "learning ra"],
    "08 Minibatches": ["SGD", "mini batch", "mini-batches"],
    "08 Adam": ["adam"],
    "09 A perfect fit that is useless": ["regularisation", "regularization", "regulariz"],
    "09 From a prior to a penalty": ["ridge", "rigde", "lasso"],
    "09 One weight": ["SOFT threshold"],
    "09 Scale the features first": ["standardize", "standardise"],
    "10 The error of a prediction": ["bias variance"],
    "10 Measuring the three terms": ["overfitting", "what is overfitting?", "overfit"],
    "10 Nearest neighbours": ["nearest neighbors"],
    "11 K-fold cross-validation": ["cross validation", "k-fold", "kfold"],
    "13 Many features": ["naïve bayes", "naive Bayes"],
    "14 The confusion matrix": ["precision", "recall", "confusion matrices"],
    "14 Moving the threshold": ["ROC"],
    "14 One number for both": ["F1"],
}
RESULTS = """async (box, queries) => {
    const found = {};
    for (const query of queries) {
        box.value = query;
        box.dispatchEvent(new Event("input"));
        await new Promise(done => setTimeout(done));
        found[query] = [...document.querySelectorAll(".search a")].map(link => ({
            kind: link.dataset.kind,
            address: link.href,
            title: link.querySelector("b").textContent,
            marks: [...link.querySelectorAll("mark, .match")].map(mark => mark.textContent),
        }));
    }
    return found;
}"""


def open_search(page):
    page.get_by_role("button", name="Search").click()
    expect(page.locator(".search [role=status]")).to_contain_text("Type a term")
    return page.get_by_role("searchbox")


def test_what_students_type_leads_to_the_section_that_teaches_it(course, visit):
    box = open_search(visit(f"{course}licences.html", python=False))
    wanted = {query: place for place, queries in FIRST.items() for query in queries}
    others = ["map", "lambda", "λ", "ROC curve one example", "transformer", "(.*)", "\\"]
    found = box.evaluate(RESULTS, [*wanted, *others])
    firsts = {query: found[query][0] for query in wanted}
    assert {
        query: f"{first['address'].rpartition('/')[2][:2]} {first['title']}"
        for query, first in firsts.items()
    } == wanted
    assert [found["KL"][1][part] for part in ("kind", "title")] == ["glossary", "KL divergence"]
    assert found["ROC curve one example"][0]["kind"] == "demo"
    marks = {mark.lower() for one in found["map"] for mark in one["marks"]}
    assert marks <= {"map", "maps", "map's"}
    assert found["lambda"] == found["λ"]
    assert "λ" in found["lambda"][0]["marks"]
    assert found["transformer"] == found["(.*)"] == found["\\"] == []


def test_the_dialog_on_a_phone_and_with_the_keyboard(course, host, visit):
    page = visit(f"{course}licences.html", python=False, viewport={"width": 390, "height": 420})
    dialog, links = page.get_by_role("dialog"), page.locator(".search a")
    assert not [address for address, _ in host.sent if re.search(r"search|\.bin", address)]
    box = open_search(page)
    [size] = (size for address, size in host.sent if address.endswith(".bin"))
    assert size < 250_000
    box.fill("<img src=x>zzz")
    expect(dialog.locator("img")).to_have_count(0)
    box.fill("<qqq>")
    expect(dialog.get_by_role("status")).to_have_text("Nothing found for “<qqq>”.")
    box.fill("precision")
    expect(links.first.locator("mfrac").last).to_have_text("TPTP+FP")
    expect(links.nth(1)).to_contain_text("the fraction of the predicted positives")
    expect(links.nth(1)).to_be_in_viewport(ratio=1)  # above a phone's keyboard
    assert violations(page, ".search") == []
    for key in ("ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp"):
        page.keyboard.press(key)
    expect(links.nth(1)).to_be_focused()
    page.keyboard.press("s")
    expect(box).to_have_value("precisions")
    page.keyboard.press("Escape")
    expect(dialog).to_be_hidden()
    expect(page.get_by_role("button", name="Search")).to_be_focused()
    page.keyboard.press("/")
    expect(box).to_be_focused()
    page.keyboard.type("early stopping\n")
    expect(page.get_by_role("heading", name="Early stopping and other")).to_be_in_viewport()
    expect(dialog).to_be_hidden()


def test_an_instructors_notebooks_are_searched_and_may_use_any_symbol(
    tmp_path, host, publish, visit
):
    texts = {
        "é notes": [
            r"Words before any heading: aardvark, $\aleph_0$, `<img src=x>`.",
            "## Uses\n\nA kernel, a kernel and a kernel. Its colour is a mapping.",
            "## The $L_2$ norm\n\nA **kernel** is a map.<script>const hidden = 1</script>",
        ],
        "glossary": ["# Terms\n\n- **Gram matrix**: the table of all $k(x, y)$."],
    }
    for stem, cells in texts.items():
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_markdown_cell, cells)))
        nbformat.write(notebook, tmp_path / f"{stem}.ipynb")
    site = publish(*(tmp_path / f"{stem}.ipynb" for stem in texts))
    page = visit(f"{site}lessons/é notes.html", python=False)
    page.evaluate("document.fonts.ready")
    assert any("stix-two-math" in address for address, _ in host.sent)
    box = open_search(page)
    found = box.evaluate(RESULTS, ["kernels", "map", "color", "hidden", "gram", "aardvark"])
    assert {query: [one["title"] for one in results] for query, results in found.items()} == {
        "kernels": ["The L₂ norm", "Uses"],
        "map": ["The L₂ norm"],
        "color": ["Uses"],
        "hidden": [],
        "gram": ["Gram matrix"],
        "aardvark": ["é notes"],
    }
    expect(page.locator(".search a")).to_contain_text("<img src=x>")
    box.fill("l2")
    box.press("Enter")
    expect(page).to_have_url(re.compile("#The-L2-norm$"))
