"""Spirit's cards as a PDF, to cut out. They are the same size on either paper."""

from collections.abc import Sequence
from pathlib import Path

from dashboard.reports.deck_text import check_printable, for_print
from dashboard.shell.i18n import speaking, t
from dashboard.typesetting.compiler import PAPERS, typeset
from db.decks.spirit import picture
from engine.spirit.cards import Ghost, Question


def printed_cards(ghosts: Sequence[Ghost], questions: Sequence[Question], lang: str, paper: str) -> bytes:
    """The Ghosts, the Questions, and the cards Listening and Forgetting. `paper` is `a4` or `letter`."""
    check_printable([*ghosts, *questions])
    visions = {f"{ghost.id}.svg": svg for ghost in ghosts if (svg := picture(ghost.id))}
    with speaking(lang):
        small = [(t("decks.card.question"), for_print(question.text)) for question in questions]
        small += [(t(f"printed.{pile}_use"), t(f"printed.{pile}")) for pile in ("listening", "forgetting")]
        data = {
            "lang": lang,
            "paper": PAPERS[paper],
            "words": {key: t(f"printed.{key}") for key in ("title", "footer", "requirement", "listening")},
            "ghosts": [_ghost(ghost) for ghost in ghosts],
            "small": small,
        }
    return typeset(Path(__file__).with_suffix(".typ"), data, visions, "sheet")


def _ghost(ghost: Ghost) -> dict[str, object]:
    return {
        "picture": f"{ghost.id}.svg" if picture(ghost.id) else None,
        "vision": for_print(ghost.vision),
        "title": for_print(ghost.title),
        "text": for_print(ghost.text),
        "requirement": for_print(t(f"requirement.{ghost.requirement}.text")),
        "level": str(ghost.level),
    }
