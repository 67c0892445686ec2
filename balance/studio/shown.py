"""What the page shows of a session, in the parts that its script knows."""

from balance.studio.answers import Answers
from balance.studio.draft import Draft
from balance.studio.pages import rendered


def parts(draft: Draft, revision: int, answers: Answers) -> dict[str, object]:
    version, reading = answers.version, answers.reading
    html = {name: answer for name, (_, answer) in answers.latest.items()}
    old = {name: number != version.number or version.changing for name, (number, _) in answers.latest.items()}
    error = version.errors.get("read") or version.errors.get("run")
    in_text = error and error.file == draft.name
    return {
        "draft": {
            "file": draft.name,
            "text": draft.text,
            "revision": revision,
            "unsaved": draft.unsaved,
            "conflict": draft.conflict,
            "undo": bool(draft.earlier),
            "redo": bool(draft.undone),
        },
        "error": {"line": error.line or 1, "text": f"{error.cause} {error.fix}"} if error and in_text else None,
        "controls": reading.controls if reading else "",
        "board": reading and reading.board,
        "first": html["first"].first if "first" in html else "",
        "sections": html["settled"].sections if "settled" in html else "",
        "flags": {
            "old": old.get("first", False),
            "oldSections": old.get("settled", False),
            "settled": answers.settled is not None,
            "broken": "read" in version.errors,
            "pinned": answers.pinned is not None,
        },
        "status": rendered(
            "status.html",
            version=version,
            error=error,
            games=html["first"].games if "first" in html else 0,
            old=old.get("first", False),
            settled=answers.settled is not None,
        ),
        "tasks": rendered(
            "tasks.html",
            version=version,
            pinned=answers.pinned is not None,
            comparison=html.get("comparison"),
            old=old.get("comparison", False),
        ),
    }
