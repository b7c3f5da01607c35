"""The screens of Espinas: its panels, its commands, and what its templates may call."""

from collections.abc import Callable, Sequence
from typing import Any

from dashboard.play import commands, downloads
from dashboard.play.espinas import afterword, corrections, forms, phones, voices
from dashboard.play.spec import Command, GameUI, Panel, Subjects
from db.archive import history
from db.games import dealing
from db.games.espinas import ESPINAS
from engine.actions import Action, Viewer
from engine.espinas import ending
from engine.espinas.actions import MOST_EARNED, actions
from engine.espinas.reveals import Reveal, reveals
from engine.espinas.setup import BLACK_SCENES
from engine.espinas.state import Game
from engine.espinas.view import View, view


def _address(reveal: Reveal) -> str:
    return f"{reveal.what}/{reveal.of}".rstrip("/")


def _view(game: Game, viewer: Viewer, panel: str) -> View:
    asked = (reveal for reveal in reveals(game, viewer) if _address(reveal) == panel)
    return view(game, viewer, next(asked) if panel else None)


def _playing(seen: View) -> bool:
    return not seen.face_up


def _seats(seen: View) -> Subjects:
    return range(len(seen.seats)) if _playing(seen) else ()


def _free(seen: View, seat: int) -> bool:
    """A vote takes over every phone, and a player who has gone home has nothing to open."""
    return _playing(seen) and not seen.vote and not seen.seats[seat].left


def _own(seen: View, seat: int) -> Subjects:
    return [seat] if _free(seen, seat) else []


def _adjustable(seen: View) -> Subjects:
    """A seat, perhaps followed by the seat whose ability is being carried out."""
    seats = range(len(seen.seats) if _playing(seen) else 0)
    return [*seats, *(f"{seat}/{user}" for seat in seats for user in seats)]


def _revealing(what: str) -> Callable[[View], Subjects]:
    return lambda seen: [reveal.of for reveal in seen.reveals if reveal.what == what]


def _second_look(seen: View, seat: int) -> bool:
    return _free(seen, seat) and seen.stage == "wrong" and seen.current.verifier == seat


def _struck(seen: View) -> Subjects:
    """A Time. With `/late`, only while the Thorn that a correction added has no victim."""
    late = (f"{time}/late" for time, thorn in seen.struck.items() if thorn.late and not thorn.victims)
    return [*seen.struck, *late]


PANELS: tuple[Panel[View], ...] = (
    Panel("rules", _playing, _free),
    Panel("characters", _seats),
    Panel("describe", _seats, _own, lasts="game"),
    Panel("move", _seats),
    Panel("ability", _seats, _own),
    Panel("give", seat=_free),
    Panel("adjust", _adjustable),
    Panel("leave", _seats),
    Panel("contest", lambda seen: seen.contestable),
    Panel("overrule", lambda seen: seen.stage == "thorn" and seen.dealt),
    Panel("note", lambda seen: seen.outcome is not None),
    Panel(phones.HERE, lambda seen: seen.in_private is not None),
    Panel("warn", lambda seen: map(_address, seen.reveals)),
    Panel("narrate", _revealing("narrate"), secret=True, lasts="step"),
    Panel("key", _revealing("key"), _second_look, secret=True, lasts="step"),
    Panel("vote", _revealing("vote"), secret=True, lasts="step"),
    Panel("doubt", _revealing("doubt"), secret=True),
    Panel("correct", _revealing("correct"), secret=True, lasts="step", preview=corrections.preview),
    Panel("times", lambda seen: ("verdicts", "victims") if _playing(seen) else ()),
    Panel("verdicts", _revealing("verdicts"), secret=True, lasts="step", preview=corrections.preview),
    Panel("victims", _struck, lasts="step", preview=corrections.preview),
    Panel("write", lambda seen: not _playing(seen)),
    Panel("picture", lambda seen: not _playing(seen), lambda seen, _: not _playing(seen)),
    Panel("abandon", _playing),
    Panel("delete", lambda _: True, owner_only=True),
    commands.INVITATION,
    voices.PANEL,
)


def _next_panel(action: Action, panel: Sequence[str]) -> str:
    """An ability with no effect leads on to the adjustments, which stay open until the table is done."""
    if action.name == "ability":
        return "adjust/{seat}/{seat}".format(**action.given)
    if action.name == "correct_verdict":
        return "victims/{time}/late".format(**action.given)
    return "/".join(panel) if "reason" in action.spec.fields or action.name == "put_back" else ""


HELPERS: dict[str, Any] = {
    "phone_screen": phones.phone_screen,
    "table_screen": phones.table_screen,
    "BLACK_SCENES": BLACK_SCENES,
    "MOST_EARNED": MOST_EARNED,
    "scoring": ending,
    "rank": history.rank,
    "picture": downloads.picture,
    "story": downloads.story,
    "voices": voices,
    **forms.HELPERS,
    **afterword.HELPERS,
}

ESPINAS_UI = GameUI[View](
    ESPINAS,
    _view,
    actions,
    PANELS,
    commands=(
        *commands.INVITING,
        commands.play_again(dealing.begin_like),
        *voices.COMMANDS,
        Command("delete", lambda ctx, _: commands.delete(ctx)),
    ),
    forms=forms.FORMS | afterword.FORMS | corrections.FORMS,
    undone_form=forms.undone_form,
    next_panel=_next_panel,
    awaits=phones.awaits,
    helpers=HELPERS,
    phone_forms=("scene-", "polish_story"),
)
