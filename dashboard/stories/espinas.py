"""An ended game of Espinas, told: its Scenes, what befell the Characters, and only then the numbers."""

from collections.abc import Iterator

from dashboard.art import cards, night
from dashboard.shell.i18n import t
from dashboard.stories import deeds, outcome, recollections
from dashboard.stories.faces import face
from dashboard.stories.tale import Line, Part, Passage, Tale, sentences, text_part
from engine.espinas.ending import PER_SCENE
from engine.espinas.state import Game, Thorn

_ENDINGS = {"won": "dawn", "lost": "lost"}  # each names a heading and a picture


def tale(game: Game, kicker: str, title: str) -> Tale:
    game.expect("ended")
    scenes = tuple(recollections.passage(game, time) for time in game.times[: len(game.scenes)])
    parts = (
        Part("", tuple(_cast(game)), "cast"),
        Part(t("tale.night.heading"), scenes, "scenes", legend=_legend(scenes)),
        Part(t("tale.later.heading"), tuple(_later(game)), "timeline", night.drawing("years")),
        _fates(game),
        text_part(t("tale.epilogue"), game.epilogue),
        text_part(t("tale.remark"), game.notes),
        _numbers(game),
    )
    return Tale(kicker, title, "", parts, night.drawing("opening"))


def _cast(game: Game) -> Iterator[Passage]:
    """Only who played whom. What became of them is for the ending to say."""
    for seat, player in enumerate(game.players):
        name = game.character_name(seat)
        played = Line(t("tale.played_by", name=player) if name != player else "", "aside")
        yield Passage(Line(name), (played,), art=(_portrait(game, seat, alive=True),))


def _portrait(game: Game, seat: int, alive: bool) -> str:
    return night.portrait(face(game.seats[seat].character, game.starter), alive)


def _legend(scenes: tuple[Passage, ...]) -> tuple[Line, ...]:
    lines = (line for scene in scenes for line in (scene.heading, *scene.lines, *scene.beside))
    used = {span.mark for line in lines if line.missed or line.wrong for span in line.spans}
    missed, wrong = t("tale.legend.missed"), t("tale.legend.wrong")
    both = {"missed": Line(missed, "aside", missed=(missed,)), "wrong": Line(wrong, "aside", wrong=(wrong,))}
    return tuple(line for mark, line in both.items() if mark in used)


def _later(game: Game) -> Iterator[Passage]:
    """The Thorns and the Characters' deeds, in the order that the Times were drawn."""
    if before := sentences(*deeds.told(game, -1)):
        yield Passage(lines=(Line(before),))
    for at, regression in enumerate(game.regressions):
        done = sentences(*deeds.told(game, at))
        if thorn := regression.thorn:
            yield _thorn(thorn, regression.time, game.character_name(regression.seat), done)
        elif done:
            yield Passage(lines=(Line(done),), mark=regression.time)


def _thorn(thorn: Thorn, time: str, name: str, done: str) -> Passage:
    card = thorn.card
    harmless = (
        t("tale.later.harmless") if thorn.struck and thorn.activated and not (thorn.victims or done) else ""
    )
    return Passage(
        Line(card.title if card else ""),
        (
            Line(t("tale.later.thorn", name=name), "aside"),
            Line(card.text if card else "", "card"),
            Line(thorn.note, "prose"),
            Line(done or harmless),
        ),
        time,
        "bad",
        (str(cards.picture(card)),) if card and cards.is_drawn(card) else (),
    )


def _fates(game: Game) -> Part:
    cast = tuple(
        Passage(
            Line(game.character_name(at)),
            (Line(fate),),
            tone="plain" if seat.alive else "bad",
            art=(_portrait(game, at, seat.alive),),
        )
        for at, (seat, fate) in enumerate(zip(game.seats, deeds.fates(game), strict=True))
        if fate
    )
    if ending := _ENDINGS.get(game.result or ""):
        return Part(t(f"tale.ending.{ending}"), cast, "cast", night.drawing(ending))
    return Part("", cast, "cast")


def _numbers(game: Game) -> Part:
    assert game.result and game.score
    score = game.score
    best = t("tale.reckoning.best", best=PER_SCENE * len(game.times)) if game.result == "won" else ""
    lines = (Line(outcome.toll(score.resolved, score.thorns, score.dead)), Line(best, "aside"))
    return Part("", (Passage(Line(outcome.result(game.result, score.total)), lines),), "numbers")
