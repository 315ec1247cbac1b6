"""Marking typed working: the first line that does not follow, and then the result."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice, pairwise
from typing import NamedTuple

from ...._checker.feedback import KnownMistake
from ...._reader.symbolic.algebra import Undefined, UnknownSize
from ...._reader.symbolic.evaluation import Evaluator
from ...._reader.symbolic.lines import Side, Statement, Working
from ...._reader.symbolic.printing import plain
from ...._reader.symbolic.tree import (
    CONST,
    MINUS_ONE,
    NOTHING,
    ZERO,
    Node,
    apply,
    free_indices,
    has_value,
)
from ..part import Judgement
from .feedback import NOT_EQUAL, SUM_ENDS_EARLY, Feedback, Reason, with_longer_sums
from .form import FinalForm
from .slopes import derivative_in, is_wrong_gradient
from .target import Freedom, Slip, Target
from .values import Values

_MOST_DERIVATIVES = 8  # that are worked out by finite differences


class _Fault(NamedTuple):
    line: int
    reason: Reason


class Marker:
    """A statement is called wrong only if it is false. One that cannot be checked passes."""

    def __init__(
        self, target: Target, form: FinalForm, slips: Mapping[str, Slip], working: Working
    ) -> None:
        self.target, self._form, self.working = target, form, working
        self._table, self._has_lines = working.table, working.line_count > 1
        self.values = Values(target, working.table)
        self._feedback = Feedback(self.values, slips)
        self._with_unknown: dict[Node, bool] = {}
        self._statements = working.statements[: self._position_of_result() + 1]
        self.result = self._result_of(self._statements[-1])
        self.judgement = self._judge()

    def _judge(self) -> Judgement:
        result, last = self.result, self._statements[-1]
        is_right = result is not None and self.values.is_right(result.tree)
        if result and not is_right and (advice := self._feedback.other_meaning(result.tree)):
            return Judgement(None, advice)
        if self._has_two_results():
            return Judgement(None, "That is two different answers. Give only one.")
        if self._is_a_multiple_of_the_name(last.sides[0].tree):
            name = plain(self.target.name_tree, self._table)
            return Judgement(None, f"End with {name} alone before the =.")
        fault = next(filter(None, map(self._first_false_step, self._statements)), None)
        if result is None:
            return _wrong(*fault.reason) if fault else Judgement(None, self._not_finished())
        if not (is_right or fault) and (advice := self._feedback.nearly_right(result.tree)):
            return Judgement(None, advice)
        faults = [fault]
        if not is_right:
            faults += [self._wrong_derivative(result), self._wrong_rewrite()]
        faults.append(self._first_wrong_answer(result, is_right))
        if not any(faults):
            return self._judge_form(result)
        line, (message, mistake) = min(filter(None, faults), key=lambda fault: fault.line)
        if is_right and line < result.line:
            mistake = "reached the right result with a step that does not follow"
            return _wrong(f"{message} Your result is right.", mistake)
        slip = "" if is_right else self._feedback.slip(result.tree)
        return _wrong(message if slip in message else f"{message} {slip}", mistake)

    def _judge_form(self, result: Side) -> Judgement:
        """Of a result that has the right value, and whose steps all follow."""
        bounds = {side.relation for side in self._statements[-1].sides} & set("<>≤≥")
        if bounds and bounds <= self._form.wrong_signs:
            return _wrong(
                "The bound is right, but the inequality points the wrong way.",
                "gave the right bound with the inequality reversed",
            )
        if advice := self._form.why_unfinished(result.tree, self._table):
            if slip := self._feedback.copied_slip(result.tree):
                return _wrong(slip)
            return Judgement(None, f"That is equal to the answer, but it is not finished. {advice}")
        unchecked = "".join(
            f" Line {line} was not checked, because {name} is not a symbol of this problem."
            for line, name in list(self.working.unchecked.items())[:1]
        )
        return Judgement(True, f"Right.{unchecked}")

    def has_usual_mistake(self) -> bool:
        """Whether the result is a slip of the part, or is wrong only by a sign or a factor."""
        if self.result is None or self.values.is_right(self.result.tree):
            return False
        tree, feedback = self.result.tree, self._feedback
        return self.values.has_answers_shape(tree) and bool(
            feedback.slip(tree) or feedback.wrong_factor(tree)
        )

    # Which formula is the result

    def why_unfinished(self) -> str:
        """Unlike the judgement, this says the same of a right result and a wrong one."""
        label = self._statements[-1].sides[0].tree
        if self._has_two_results() or self._is_a_multiple_of_the_name(label):
            return "End with one result, for exactly what is asked."
        if self.result is None:
            return self._not_finished()
        return self._form.why_unfinished(self.result.tree, self._table)

    def _position_of_result(self) -> int:
        """The last statement, unless the student has gone on to something that was not asked."""
        statements = self.working.statements
        last = len(statements) - 1
        for position in range(last, -1, -1) if last else ():
            statement = statements[position]
            label, result = self._label(statement), self._result_of(statement)
            is_candidate = position == last or self._is_asked(label)
            if is_candidate and result and self.values.is_right(result.tree):
                return position
            is_set_to_zero = len(statement.sides) == 2 and statement.sides[1].tree == ZERO
            is_answer = self._is_asked(label) or len(statement.sides) == 1
            if is_answer and not is_set_to_zero:
                break
        return last

    def _has_two_results(self) -> bool:
        """As in "h/N, (h + a)/(N + a)"."""
        *earlier, last = self._statements
        if not (earlier and last.is_listed) or earlier[-1].is_aside:
            return False
        sides = [*earlier[-1].sides, *last.sides]
        if len(sides) == 4 and self._label(earlier[-1]) == self._label(last) != NOTHING:
            sides = [side for side in sides[1::2] if side.tree != ZERO]
        if len(sides) != 2 or not all(side.has_value for side in sides):
            return False
        first, second = (side.tree for side in sides)
        return all(
            self.values.has_answers_shape(tree) and not self._has_unknown(tree)
            for tree in (first, second)
        ) and not self.values.are_equal(first, second, self.target.freedom)

    def _is_a_multiple_of_the_name(self, label: Node) -> bool:
        """As -∇J and N ∇J are, when the part asks for ∇J."""
        name = self.target.name_tree
        is_derivative = name.op in ("operator", "divide")
        return is_derivative and label.op in ("negative", "times") and name in label.args

    def _is_asked(self, label: Node) -> bool:
        name = self.target.name_tree
        if label == NOTHING or self.target.unknown:
            return self._is_the_unknown(label)
        own, asked = (derivative_in(tree, self.target.usual_variable) for tree in (label, name))
        if own and asked:
            return own[1] == asked[1] and _bare_name(own[0]) == _bare_name(asked[0])
        return _bare_name(label) == _bare_name(name)

    def _result_of(self, statement: Statement) -> Side | None:
        sides = self._without_zero(statement.sides)
        if self.target.unknown:
            is_solved = any(self._is_the_unknown(side.tree) for side in sides)
            if not is_solved and any(self._has_unknown(side.tree) for side in sides):
                return None
            if not is_solved and len(sides) > 1 and sides[-1].tree == ZERO:
                return None
            sides = [side for side in sides if not self._has_unknown(side.tree)]
        if sides and sides[-1].tree.op == "operator" and any(self.target.freedom):
            operator = sides[-1].tree
            operand = operator.args[2]
            if operator.text.isalpha() and operand != NOTHING:  # as in argmin_w J
                sides = [replace(sides[-1], tree=operand)]
        if len(sides) == 2 and self._is_asked(sides[1].tree):
            sides = sides[:1]
        return sides[-1] if sides and sides[-1].has_value else None

    def _without_zero(self, sides: list[Side]) -> list[Side]:
        """A gradient may be set to 0, which is not an identity."""
        others = [side for side in sides if side.tree != ZERO]
        if self.target.unknown or len(others) == len(sides):
            return sides
        has_formula = any(side.has_value for side in others)
        return others if has_formula and self.target.values[0].data.any() else sides

    def _has_unknown(self, tree: Node) -> bool:
        if not self.target.unknown:
            return False
        if tree not in self._with_unknown:
            self._with_unknown[tree] = has_value(tree) and self._form.has_unknown(tree, self._table)
        return self._with_unknown[tree]

    def _is_the_unknown(self, tree: Node) -> bool:
        unknown = self.target.unknown_tree
        return tree.op == unknown.op != NOTHING.op and _without_indices(tree) == _without_indices(
            unknown
        )

    def _label(self, statement: Statement) -> Node:
        """The name with which a statement begins, if it has one."""
        first, *others = statement.sides
        if not others:
            return NOTHING
        is_named = self._is_assignment(statement) or self._is_the_unknown(first.tree)
        return first.tree if is_named or not first.has_value else NOTHING

    def _is_assignment(self, statement: Statement) -> bool:
        """As in w = w - ηg, where the first w only names the result."""
        first, *others = statement.sides
        if not (others and first.has_value) or self._is_the_unknown(first.tree):
            return False
        if others[0].relation == "←" or first.tree == self.target.name_tree:
            return True
        node = first.tree
        while node.op in ("power", "transpose") or node.text == "pinv":  # as in σ^2, w' and w^+
            if node.op == "power" and node.args[1].op == "negative" and node.args[1] != MINUS_ONE:
                return node.args[0].op == "symbol"  # w^(-n) is the fit without example n.
            node = node.args[0]
        if node.op != "symbol":
            return False
        symbol = self._table.symbols[node.text]
        is_given = symbol.source in self._table.sources(self.target.tree)
        if is_given and any(self._has_unknown(side.tree) for side in others):
            return False
        is_fixed = symbol.definition or symbol.is_size or symbol.is_random
        return symbol.is_local or not (is_fixed or self._has_unknown(node))

    def _not_finished(self) -> str:
        if self.target.unknown and self._statements[-1].sides[-1].has_value:
            name = plain(self.target.unknown_tree, self._table)
            return f"That is not solved yet. End with {name} = a formula that has no {name} in it."
        return (
            f"{plain(self._statements[-1].sides[-1].tree, self._table)} is not worked out yet. "
            f"Write it in terms of {', '.join(self._form.allowed)}."
        )

    # Each = within a statement

    def _first_false_step(self, statement: Statement) -> _Fault | None:
        sides = statement.sides[self._is_assignment(statement) :]
        if self.target.unknown and self._is_for_another_unknown(statement):
            sides = [side for side in sides if side.tree != ZERO]
        before, relations = None, set()
        for side in self._without_zero(sides):
            relations.add(side.relation)
            if not side.has_value:
                continue
            evaluator = self.values.general[0]
            try:
                evaluator.value(side.tree, evaluator.free(side.tree))
            except UnknownSize:
                continue
            except Undefined as error:
                slip = self._feedback.copied_slip(side.tree)
                why = Reason(slip or str(error), error.mistake)
                why = why.after(f"Line {side.line}:") if self._has_lines else why
                return _Fault(side.line, why)
            if before and not self._follows(before.tree, side.tree, relations, statement):
                return self._false_step(before, side)
            before, relations = side, set()
        return None

    def _is_for_another_unknown(self, statement: Statement) -> bool:
        """As ∂J/∂b = … = 0 is, when the part asks for w."""
        variable = self.target.usual_variable
        derivative = derivative_in(statement.sides[0].tree, variable)
        if derivative and derivative[1] != variable:
            return True
        return not any(self._has_unknown(side.tree) for side in statement.sides)

    def _follows(self, left: Node, right: Node, signs: set[str], statement: Statement) -> bool:
        target, values = self.target, self.values
        is_proportional = "∝" in signs
        has_constant = CONST in apply("add", left, right).walk()
        if "≈" in signs or ((is_proportional or has_constant) and not target.parameters):
            return True
        if left.op == right.op == "index":  # "k = c" introduces a case.
            return True
        if is_proportional and free_indices(left):  # The factor is the same for each index.
            return True
        # Students write ∝ for "up to a constant" too, once they have taken logarithms.
        freedom = Freedom(
            target.freedom.constant or has_constant or is_proportional,
            target.freedom.factor or is_proportional,
        )
        if values.are_equal(left, right, freedom):
            return True
        if target.unknown and values.are_equal(left, right, at_solution=True):
            return True
        if self._is_another_convention(left, right) or self._is_a_substitution(left, right):
            return True
        if target.unknown or statement is self._statements[-1]:
            return False
        difference = apply("add", left, apply("negative", right))  # "The gradient is 0."
        return values.is_right(difference) or values.is_right(apply("negative", difference))

    def _is_another_convention(self, left: Node, right: Node) -> bool:
        """L may be the student's name for log L, and a multiplier may have the other sign."""
        flipped = [self._with_hidden_negated(tree) for tree in (left, right)]
        if flipped == [left, right]:
            return False
        if self.target.unknown and self.values.are_equal(flipped[0], flipped[1], at_solution=True):
            return True
        if left.op != "symbol" or not self._table.symbols[left.text].is_hidden:
            return False
        is_loose = bool(self.target.parameters)
        freedom = Freedom(is_loose, bool(self.target.unknown))
        names = [left, Node("function", "log", (left,))]
        names += [apply("negative", name) for name in names]
        return any(self.values.are_equal(name, right, freedom, is_strict=True) for name in names)

    def _is_a_substitution(self, left: Node, right: Node) -> bool:
        """As in Xw = X(X^T X)^-1 X^T y, where w is the best w and the answer does not have it."""
        target = self.target
        if target.unknown:
            return False
        first, second, answer = (self._table.sources(tree) for tree in (left, right, target.tree))
        gone = first - second - answer
        return any(not self._table.symbols[key].is_random for key in gone) and bool(second - first)

    def _with_hidden_negated(self, node: Node) -> Node:
        if node.op == "symbol" and self._table.symbols[node.text].is_hidden:
            return apply("negative", node)
        return node.mapped(self._with_hidden_negated)

    def _false_step(self, before: Side, side: Side) -> _Fault:
        is_result = self._is_the_unknown(before.tree) and not self._has_unknown(side.tree)
        why = NOT_EQUAL
        if is_result or self.values.is_right(before.tree):
            why = self._feedback.why_wrong(side.tree)
        if why == NOT_EQUAL and not is_result:
            why = self._why_unequal(before, side)
        if self._has_lines:
            return _does_not_follow(side, why)
        is_only_step = is_result and len(self._statements) == 1
        return _Fault(side.line, why if is_only_step else why.after("One step does not follow."))

    def _why_unequal(self, before: Side, side: Side) -> Reason:
        left, right = (plain(step.tree, self._table) for step in (before, side))
        is_equation = before.line == side.line or side.tree == ZERO
        if is_equation and self._has_unknown(apply("add", before.tree, side.tree)):
            message = f"The equation {left} = {right} is false at the true solution."
        else:
            message = f"{right} is not equal to {left}."
        cause = self._cause_of_difference(before.tree, side.tree)
        return cause.after(message) if cause else Reason(message)

    def _cause_of_difference(self, left: Node, right: Node) -> Reason | None:
        pairs = [(longer, right) for longer in with_longer_sums(left)]
        pairs += [(left, longer) for longer in with_longer_sums(right)]
        is_solving = bool(self.target.unknown)
        if any(self.values.are_equal(a, b, at_solution=is_solving) for a, b in pairs):
            return SUM_ENDS_EARLY
        return None if right == ZERO else self._feedback.different_shapes(left, right)

    # From one statement to the next

    def _wrong_derivative(self, result: Side) -> _Fault | None:
        """This only places an error. Which symbols the student holds fixed is not always known."""
        evaluator = Evaluator(self.target.worlds[0], self._table)
        for name, side in islice(self._stated_derivatives(), _MOST_DERIVATIVES):
            derivative = derivative_in(name.tree, self.target.usual_variable)
            if derivative and side.line < result.line and not self._is_asked(name.tree):
                function, key = _bare_name(derivative[0]), derivative[1]
                is_solving = bool(self.target.unknown)
                if is_wrong_gradient(side.tree, function, key, evaluator, is_solving):
                    what = plain(derivative[0], self._table)
                    return _does_not_follow(side, Reason(f"That is not the derivative of {what}."))
        return None

    def _wrong_rewrite(self) -> _Fault | None:
        """A line with no = that comes after the given loss, has its shape, and differs from it."""
        values = self.values
        hidden = [Node("symbol", key) for key, s in self._table.symbols.items() if s.is_hidden]
        for first, second in pairwise(self._statements[:-1]):
            before, [side, *others] = first.sides[-1], second.sides
            if others or not (before.has_value and side.has_value):
                continue
            if (
                any(values.are_equal(name, before.tree) for name in hidden)
                and not values.has_answers_shape(side.tree)
                and not self._feedback.different_shapes(before.tree, side.tree)
                and not values.are_equal(before.tree, side.tree)
            ):
                return _does_not_follow(side, Reason("It is not equal to the line before it."))
        return None

    def _stated_derivatives(self) -> Iterator[tuple[Side, Side]]:
        for statement in self._statements:
            for name, side in pairwise(statement.sides):
                if not name.has_value and side.has_value and side.tree != ZERO:
                    yield name, side

    def _first_wrong_answer(self, result: Side, is_right: bool) -> _Fault | None:
        """The first statement that is meant to be the answer, and is not equal to it."""
        wrong, was_right = None if is_right else result, False
        for statement in self._statements:
            formula = next(self._candidates(statement), None)
            if formula is None or statement.is_aside:
                continue
            if self.values.is_right(formula.tree):
                was_right = True
            elif statement is not self._statements[-1] or not is_right:
                leads_to_result = not is_right and self._leads_to(result, statement, formula)
                if leads_to_result or self._is_meant_as_answer(statement, formula, was_right):
                    wrong = formula
                    break
        if wrong is None:
            return None
        why = self._feedback.why_wrong(wrong.tree)
        return _does_not_follow(wrong, why) if self._has_lines else _Fault(wrong.line, why)

    def _leads_to(self, result: Side, statement: Statement, formula: Side) -> bool:
        """Under a name of its own, a formula is a side calculation, even if it equals a slip."""
        label, last_label = self._label(statement), self._label(self._statements[-1])
        is_named_as_result = label != NOTHING and (label == last_label or self._is_asked(label))
        if is_named_as_result and self._feedback.slip(formula.tree):
            return True
        if not is_named_as_result and NOTHING not in (label, last_label):
            return False
        return self.values.are_equal(formula.tree, result.tree, self.target.freedom)

    def _candidates(self, statement: Statement) -> Iterator[Side]:
        """The formulas of a statement that could be the answer."""
        if self._result_of(statement) is None:
            return
        for side in self._without_zero(statement.sides)[self._label(statement) != NOTHING :]:
            is_for_some_cases = side.tree.op == "cases" and statement is not self._statements[-1]
            if side.has_value and not (self._has_unknown(side.tree) or is_for_some_cases):
                yield side

    def _is_meant_as_answer(self, statement: Statement, formula: Side, was_right: bool) -> bool:
        label = self._label(statement)
        if label == NOTHING:
            is_bare = len(self._without_zero(statement.sides)) == 1
            return is_bare and was_right and self.values.has_answers_shape(formula.tree)
        if formula.tree == ZERO or self._is_the_unknown(label):  # Both are checked as equations.
            return False
        # A name such as L may first be the likelihood, and then its logarithm.
        is_reused = label.op in ("unknown", "call", "symbol") and not was_right
        is_same = self._is_asked(label) or label == self._label(self._statements[-1])
        return is_same and not is_reused


def _wrong(message: str, mistake: str = "") -> Judgement:
    return Judgement(False, message, [KnownMistake(mistake)] if mistake else [])


def _does_not_follow(side: Side, why: Reason) -> _Fault:
    return _Fault(side.line, why.after(f"Line {side.line} does not follow."))


def _bare_name(node: Node) -> Node:
    """J for J(w)."""
    return node.args[0] if node.op == "call" and "|" not in node.text else node


def _without_indices(node: Node) -> Node:
    if node.op == "index":
        return Node("index")
    return node.mapped(_without_indices)
