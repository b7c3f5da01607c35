"""The stretch of each Journey that a season covers."""

from collections.abc import Iterator, Mapping, Sequence

from dashboard.book import season
from dashboard.shell.i18n import t
from dashboard.stories import chronicle, outcome, spirit, titles
from dashboard.stories.tale import Line, Passage, Tale, dotted
from dashboard.stories.wording import capital
from db.archive.history import Entry
from db.decks.spirit import picture
from db.games import journeys
from db.games.journeys import Campaign, Seance
from db.sqlite.store import Store

Stop = tuple[Passage, str]  # with the id of its game, or nothing for a level


def paths(store: Store, entries: Sequence[Entry]) -> Iterator[tuple[Tale, list[Stop]]]:
    """Each Journey's title, and its stops. A séance is only named, since it has a chapter of its own."""
    held = {entry.id: entry for entry in entries}
    for journey_id in dict.fromkeys(entry.journey_id for entry in entries if entry.journey_id):
        campaign = journeys.load(store, journey_id)
        own = [held[seance.id] for seance in campaign.seances if seance.id in held]
        stages = [stage for stage in campaign.journey.stages if stage.ending.game in held]
        lead = capital(chronicle.standing(stages[-1].standing)) if stages else ""
        numbers = {stage.ending.game: str(stage.number) for stage in stages}
        stops = [
            (_seance(held[stop.id], numbers.get(stop.id, "")), stop.id)
            if isinstance(stop, Seance)
            else (stop, "")
            for stop in _within(campaign, held)
        ]
        yield Tale(dotted(t("tale.journey.kicker"), season.span(own)), campaign.name, lead, ()), stops


def _within(campaign: Campaign, held: Mapping[str, Entry]) -> Iterator[Passage | Seance]:
    """A level goes with the séance before it, and the opening with the first."""
    stops = list(chronicle.path(campaign))
    inside = next(stop.id in held for stop in stops if isinstance(stop, Seance))
    for stop in stops:
        inside = stop.id in held if isinstance(stop, Seance) else inside
        if inside:
            yield stop


def _seance(entry: Entry, number: str) -> Passage:
    row = entry.outcome
    lines = (Line(spirit.fate(row.fate) or outcome.result(row.result)), Line(titles.day(entry), "aside"))
    vision = picture(row.card) if row.fate else ""
    tone = chronicle.TONES.get(row.fate, "plain")
    return Passage(Line(titles.title(entry)), lines, number, tone, (vision,) if vision else ())
