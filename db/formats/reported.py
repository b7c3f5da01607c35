"""What a game that Velada did not see must satisfy, whether it is typed in or imported."""

from dataclasses import dataclass, field, replace
from typing import Literal

from db.formats.record import Play
from engine.errors import VeladaError
from engine.seats import seat_players
from engine.text import STORY, TITLE, clean

SCENES = {"normal": 10, "easy": 7}
MOST_CARDS = 99  # a Mystic Experience may change any count, so only nonsense is refused

_ONLY_IN = {
    "espinas": ("mode", "score", "resolved", "thorns", "dead"),
    "spirit": ("journey", "fulfilled", "forgotten", "bonus", "listening", "level", "right_card", "fate"),
}

Reason = Literal["other_game", "total", "ignored", "players", "repeated", "known", "changed", "lookalike"]


@dataclass(frozen=True)
class Found:
    """A play in a file."""

    place: str  # its row, or its number among a BG Stats export's plays
    play: Play
    mode_assumed: bool = False


@dataclass(frozen=True)
class Skipped:
    place: str
    reason: Reason
    what: str  # enough to recognise it by


@dataclass(frozen=True)
class Reading:
    """What a file holds."""

    source: Literal["sheet", "bgstats", "hand"]
    found: list[Found] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


def checked(play: Play) -> Play:
    """The play, tidied and with what follows from its counts. Refuses one that cannot have happened."""
    other = "spirit" if play.game == "espinas" else "espinas"
    for column in _ONLY_IN[other]:
        if getattr(play, column) not in (None, "", 0):  # sheets are often filled down with zeros
            raise VeladaError("play_other_games_column", column=column, game=play.game.title())
    play = Play(
        id=play.id,
        date=play.date,
        game=play.game,
        players=seat_players(play.players),
        result=play.result,
        notes=clean(play.notes, STORY),
        starter=play.starter and play.game == "espinas",
        **{column: getattr(play, column) for column in _ONLY_IN[play.game]},
    )
    return _espinas(play) if play.game == "espinas" else _spirit(play)


def _within(play: Play, column: str, most: int) -> None:
    value = getattr(play, column)
    if value is not None and not 0 <= value <= most:
        raise VeladaError("play_count", column=column, value=value, most=most)


def _espinas(play: Play) -> Play:
    play = replace(play, mode=play.mode or "normal")
    scenes, seats = SCENES[play.mode], len(play.players)
    _within(play, "resolved", scenes)
    _within(play, "thorns", scenes - (play.resolved or 0))
    _within(play, "dead", seats - (play.result == "won"))
    if play.result != "won":
        if play.score:  # a 0 is how many people write "no score"
            raise VeladaError("play_score_without_win", score=play.score)
        return replace(play, score=None)
    # The table may rule that a Thorn did not activate, so a failed Scene costs 5 or nothing.
    scores = {
        10 * resolved - 5 * thorns - 5 * dead
        for resolved in _either(play.resolved, scenes)
        for thorns in _either(play.thorns, scenes - resolved)
        for dead in _either(play.dead, seats - 1)
        if resolved + thorns <= scenes
    }
    if len(scores) == 1:
        (score,) = scores
        if play.score not in (None, score):
            raise VeladaError("play_score_disagrees", score=play.score, expected=score)
        return replace(play, score=score)
    if play.score is not None and play.score not in scores:
        raise VeladaError("play_score_impossible", score=play.score, least=min(scores), most=max(scores))
    return play


def _either(known: int | None, most: int) -> range:
    return range(most + 1) if known is None else range(known, known + 1)


def _spirit(play: Play) -> Play:
    play = replace(play, journey=" ".join(clean(play.journey, TITLE).split()))
    for column in ("fulfilled", "forgotten", "bonus", "listening", "level"):
        _within(play, column, MOST_CARDS)
    if play.result == "abandoned":
        return play
    if play.fulfilled is not None and play.forgotten is not None:
        bonuses = (0, 1) if play.bonus is None else (play.bonus,)
        values = [max(0, play.fulfilled + bonus - play.forgotten) for bonus in bonuses]
        if play.listening is None and (play.bonus is not None or not play.journey):
            play = replace(play, listening=values[0])
        elif play.listening not in (None, *values):
            raise VeladaError("play_listening_disagrees", listening=play.listening, expected=values[0])
    heard = None if play.listening is None or play.level is None else play.listening >= play.level
    met = {a + b for a in _either(play.right_card, 1) for b in _either(heard, 1)}
    met &= {2} if play.result == "won" else {0, 1}
    if not met:
        raise VeladaError("play_result_disagrees")
    fates = [("limbo", "stays", "beyond")[conditions] for conditions in met]
    if play.fate and play.fate not in fates:
        raise VeladaError("play_fate_disagrees")
    return replace(play, fate=fates[0]) if play.journey and len(fates) == 1 else play
