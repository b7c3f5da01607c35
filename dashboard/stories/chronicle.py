"""A Journey, told: its séances in order, with each chapter where it was drawn."""

from collections.abc import Iterator

from dashboard.shell.i18n import language, listed, long_date, t
from dashboard.stories import outcome, spirit, titles
from dashboard.stories.tale import Line, Part, Passage, Tale, Tone, dotted, sentences
from db.archive import history
from db.games import built_in, journeys, log
from db.games.journeys import Campaign, Seance
from db.games.spirit import SPIRIT
from db.sqlite.store import Store
from engine.spirit.journey import Level, Standing

TONES: dict[str, Tone] = {"beyond": "good", "limbo": "bad"}  # of a Ghost's fate


def chronicle(store: Store, journey_id: str) -> Tale:
    campaign = journeys.load(store, journey_id)
    journey = campaign.journey
    days = [seance.day for seance in campaign.seances if seance.result] or [campaign.day]
    span = " – ".join(dict.fromkeys(long_date(day) for day in (days[0], days[-1])))
    state = t("tale.journey.finished" if campaign.finished else "tale.journey.under_way")
    return Tale(
        dotted(t("tale.journey.kicker"), span),
        campaign.name,
        dotted(state, t("tale.journey.seances", n=len(journey.stages)), standing(journey.standing)),
        (Part(t("tale.journey.chronicle"), tuple(_passages(store, campaign))),),
    )


def _passages(store: Store, campaign: Campaign) -> Iterator[Passage]:
    for stop in path(campaign):
        if isinstance(stop, Seance):
            stage = campaign.journey.stage(stop.id)
            yield _seance(store, stop, str(stage.number) if stage else "")
        else:
            yield stop


def path(campaign: Campaign) -> Iterator[Passage | Seance]:
    """The opening and each level that was drawn, told, with the ended séances between them."""
    journey = campaign.journey
    found = built_in.unlocked(journey, language()) if campaign.built_in else []
    yield (
        _chapter(found[0])
        if found
        else Passage(Line(t("tale.journey.opening")), (Line(_opening(journey.start)),), tone="dark")
    )
    levels = iter(journey.levels)
    for entry in campaign.history:
        if isinstance(entry, Level):
            number, level = next(levels)
            yield _chapter(found[number]) if found else _level(number, level)
        elif entry.result:
            yield entry
    if campaign.is_over and not journey.is_told:
        yield Passage(Line(t("journey.finished")), (Line(t("journey.spent")),), tone="bad")


def _opening(start: Standing) -> str:
    if start.level or start.beyond or start.limbo:
        return t("tale.journey.taken_up", standing=standing(start))
    return t("tale.journey.begun", ghosts=start.pile + start.bonus)


def standing(where: Standing) -> str:
    return t("tale.journey.standing", level=where.level, beyond=where.beyond, limbo=where.limbo)


def _seance(store: Store, seance: Seance, number: str) -> Passage:
    entry = history.entry(store, seance.id)
    row = entry.outcome
    art: tuple[str, ...] = ()
    lines = [Line(dotted(titles.day(entry), listed(entry.players)), "aside")]
    if seance.imported:
        lines += [
            Line(dotted(outcome.result(row.result), titles.details(entry))),
            Line(spirit.fate(row.fate)),
        ]
    else:
        game = log.load(store, SPIRIT, seance.id).state
        lines, art = [*lines, *spirit.in_short(game)], spirit.vision(game)
    return Passage(
        Line(titles.title(entry)),
        (*lines, Line(row.notes, "prose")),
        number,
        TONES.get(row.fate, "plain"),
        art,
    )


def _level(number: int, level: Level) -> Passage:
    drawn = sentences(
        t("tale.journey.ghosts", n=level.ghosts) if level.ghosts else "",
        t("tale.journey.experience", name=level.experience) if level.experience else "",
        t("tale.journey.helpers", n=level.helpers) if level.helpers else "",
    )
    lines = (Line(level.chapter, "prose"), Line(drawn, "aside"))
    return Passage(Line(t("tale.journey.level", number=number)), lines, tone="dark")


def _chapter(level: built_in.Unlocked) -> Passage:
    number = t("tale.journey.level", number=level.number) if level.number else t("tale.journey.opening")
    drawn = sentences(
        t("journey.level.joined", names=listed(ghost.title for ghost in level.ghosts))
        if level.ghosts
        else "",
        t("tale.journey.experience", name=t(f"experience.{level.experience}.title"))
        if level.experience
        else "",
        *(t("journey.level.learnt", name=t(f"requirement.{name}.title")) for name in level.helpers),
    )
    paragraphs = (Line(text, "prose") for text in level.chapter.text.split("\n\n"))
    return Passage(
        Line(level.chapter.title), (Line(number, "aside"), *paragraphs, Line(drawn, "aside")), tone="dark"
    )
