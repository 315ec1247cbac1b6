"""Whose each hand-in is, and which one counts where a student has several."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

from .._data.messages import listed, quoted
from .attention import Subject
from .roster import Roster
from .submissions import Submission


def one_for_each_student(
    submissions: Sequence[Submission], roster: Roster | None
) -> list[Submission]:
    """Those that count, and those whose owner is unclear, in the order of their IDs."""
    confirmed = {each for each in submissions if roster and _find_row(each, roster)}
    _check_shared_ids([each for each in submissions if not each.is_owner_unclear], confirmed)
    clear = [each for each in submissions if not each.is_owner_unclear]
    counting = [_latest(group) for group in _grouped(clear, _student)]
    _note_several_ids(counting)
    if roster:
        for submission in (each for each in counting if each.row is None):
            message = f"No row has this ID. The file gets {submission.marks_in_words}."
            submission.note(Subject.NO_ROW, message)
    unclear = [each for each in submissions if each.is_owner_unclear]
    return sorted(counting + unclear, key=lambda each: (len(each.id), each.id))


def _find_row(submission: Submission, roster: Roster) -> bool:
    """Whether the gradebook confirms that the ID is the uploader's own."""
    with_id, uploader = roster.rows_with(submission.id), roster.row_of(submission.uploader)
    names = listed([roster.name(row) for row in with_id])
    if uploader is not None:
        submission.name = roster.name(uploader)
        if with_id and uploader not in with_id:
            _withhold(submission, f"{submission.name} uploaded it, but it has the ID of {names}.")
            return False
        submission.row = uploader
        if len(with_id) > 1:
            message = f"The IDs of {names} count as equal, so they were given the same numbers."
            submission.note(Subject.OTHER_ID, message)
        elif not with_id and roster.id_column is not None:
            message = (
                f"No row has this ID. It counts for the uploader, {quoted(roster.id(uploader))}."
            )
            submission.note(Subject.OTHER_ID, message)
        return bool(with_id)
    if len(with_id) > 1:
        _withhold(submission, f"Its ID fits several rows of the gradebook: {names}.")
    elif with_id and submission.uploader and roster.has_numbers_of(submission.uploader):
        _withhold(
            submission, f"It has the ID of {names}, and its uploader is not in the gradebook."
        )
    elif with_id:
        submission.row, submission.name = with_id[0], submission.name or names
    return False


def _check_shared_ids(submissions: Iterable[Submission], confirmed: set[Submission]) -> None:
    for group in _grouped(submissions, lambda each: each.id):
        uploaders = {each.uploader: each.name for each in group if each.uploader}
        if len(uploaders) > 1:
            names = listed(list(uploaders.values()))
            for submission in (each for each in group if each not in confirmed):
                _withhold(submission, f"Several students uploaded a file with this ID: {names}.")


def _withhold(submission: Submission, why: str) -> None:
    """Its owner is unclear, so it gets no total until the instructor decides."""
    submission.is_owner_unclear, submission.row = True, None
    submission.note(Subject.OWNER, f"{why} The file gets {submission.marks_in_words}.")


def _student(submission: Submission) -> Hashable:
    return submission.id if submission.row is None else submission.row


def _latest(group: list[Submission]) -> Submission:
    *earlier, latest = sorted(group, key=lambda each: each.hand_in.saved)
    for other in earlier:
        if other.hand_in.problems == latest.hand_in.problems:
            difference = "It has the same answers."
        else:
            difference = f"It gets {latest.marks_in_words}. This one gets {other.marks_in_words}."
        other.notes.clear()  # Its faults no longer matter.
        other.note(Subject.SEVERAL, f"The last to be saved counts: {latest.path}. {difference}")
    if (best := max(group, key=lambda each: each.marks)).marks > latest.marks:
        message = f"It counts, but an earlier file gets more: {best.marks_in_words}."
        latest.note(Subject.SEVERAL, message)
    return latest


def _note_several_ids(counting: Iterable[Submission]) -> None:
    for group in _grouped((each for each in counting if each.uploader), lambda each: each.uploader):
        if len(group) > 1:
            ids = listed([quoted(each.hand_in.student_id) for each in group])
            for submission in group:
                submission.note(Subject.OTHER_ID, f"One student uploaded files with the IDs {ids}.")


def _grouped(
    submissions: Iterable[Submission], key: Callable[[Submission], Hashable]
) -> list[list[Submission]]:
    groups = defaultdict(list)
    for submission in submissions:
        groups[key(submission)].append(submission)
    return list(groups.values())
