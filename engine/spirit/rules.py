"""The moves of Spirit with the box, and those that a dealt game shares with it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from engine.errors import VeladaError
from engine.seats import check_seat, seat_players
from engine.spirit import counting, lookalikes
from engine.spirit import facts as f
from engine.spirit.cards import Ghost
from engine.spirit.counting import EXCHANGES, Count
from engine.spirit.facts import Deal, Fact, LogEntry, Piles
from engine.spirit.state import Cards, Game, Phase, after
from engine.text import LINE, NOTE, STORY, TITLE, clean, language, name_key


def suggest_spirit(players: Sequence[str], times: Mapping[str, int]) -> int:
    """The first seat among those who have been the Spirit least. `times` is keyed by `name_key`."""
    return min(range(len(players)), key=lambda seat: times.get(name_key(players[seat]), 0))


def open_seance(
    players: Iterable[str],
    spirit: int,
    lang: str = "en",
    journey: str | None = None,
    bonus: int = 0,
    experience: str = "",
    deal: Deal | None = None,
) -> list[Fact]:
    seated = seat_players(players)
    check_seat(spirit, len(seated))
    _check_bonus(bonus, journey)
    needed = counting.ghosts_needed(len(seated))
    if deal and len(deal.ghosts) < needed:
        raise VeladaError("spirit_too_few_ghosts", count=len(deal.ghosts), players=len(seated), needed=needed)
    if deal and len(deal.questions) < counting.QUESTIONS_NEEDED:
        raise VeladaError("spirit_too_few_questions", needed=counting.QUESTIONS_NEEDED)
    return [f.Opened(seated, language(lang), spirit, journey, bonus, clean(experience, TITLE), deal)]


def give_floor(game: Game, medium: int) -> list[Fact]:
    """The Spirit picks who asks. It may be the same Medium as before."""
    _with_the_box(game, "exchanges")
    check_present(game, medium)
    return [f.FloorGiven(medium)]


def refuse_question(game: Game) -> list[Fact]:
    _with_the_box(game, "exchanges")
    check_refusal(game)
    return [f.QuestionRefused()]


def end_exchange(game: Game, piles: Piles | None = None, confirmed: bool = False) -> list[Fact]:
    """Move on, with or without saying where this Exchange's Requirements went."""
    _with_the_box(game, "exchanges")
    if piles:
        counting.check_cards(piles.fulfilled, piles.forgotten)
        if piles not in counting.splits(len(game.holders())) and not confirmed:
            raise VeladaError("spirit_unusual_count")
    return closing(game, piles)


def requirements_dealt(game: Game, clash: Callable[[str, list[str]], bool] = lambda *_: False) -> list[Fact]:
    """To each holder who has none: a refusal leaves them. A kind comes up again only when it has to.

    `clash` says whether a kind goes badly with those of this Exchange.
    """
    assert game.cards
    pile = spare(game.cards)
    earlier = [(seat, ghost.requirement) for each in game.past for seat, ghost in each.requirements.items()]
    now = [ghost.requirement for ghost in game.current.requirements.values()]

    def staleness(seat: int, ghost: Ghost) -> tuple[int, ...]:
        kind = ghost.requirement
        return (
            clash(kind, now),
            kind in now,
            sum(kind == each for _, each in earlier),
            (seat, kind) in earlier,
        )

    facts: list[Fact] = []
    for seat in game.holders():
        if seat not in game.current.requirements:
            ghost = min(pile, key=partial(staleness, seat))
            pile.remove(ghost)
            now.append(ghost.requirement)
            facts.append(f.RequirementDealt(seat, ghost.id))
    return facts


def spare(cards: Cards) -> list[Ghost]:
    """The Ghosts that can lend a Requirement. The decoys are held back from the start.

    Otherwise the cards passed over would be the decoys, and their Requirements would give them away.
    """
    if cards.six or cards.aside:
        return list(cards.pile)
    if cards.lookalikes:
        return [ghost for ghost in cards.pile if ghost not in lookalikes.decoys(cards)]
    return [ghost for ghost in cards.pile[counting.DECOYS - bool(cards.rumour) :] if ghost != cards.rumour]


def settling(game: Game) -> list[Fact]:
    """Once every holder has decided on their Requirement, the Exchange ends by itself."""
    decisions = list(game.current.decisions.values())
    if len(decisions) < len(game.holders()) or game.phase != "exchanges":
        return []
    return closing(game, Piles(decisions.count(True), decisions.count(False)))


def closing(game: Game, piles: Piles | None) -> list[Fact]:
    if len(game.past) + 1 == EXCHANGES:
        return [f.ExchangeEnded(piles), f.RevelationBegun()]
    return [f.ExchangeEnded(piles)]


def begin_revelation(game: Game) -> list[Fact]:
    """Go straight to the Revelation, leaving the remaining Exchanges uncounted."""
    _with_the_box(game, "exchanges")
    return _skipping_to(game, EXCHANGES)


def medium_leaves(game: Game, medium: int, played: int) -> list[Fact]:
    """A Medium goes home after `played` Exchanges, and the later ones have one Requirement fewer."""
    during(game, "exchanges", "revelation")
    check_present(game, medium)
    if len(game.present) == 1:
        raise VeladaError("spirit_two_stay")
    if played not in partings(game, medium):
        raise VeladaError("spirit_leave_between")
    left = f.MediumLeft(medium, played)
    return [left, *(_skipping_to(game, played) or settling(after(game, [left])))]


def partings(game: Game, medium: int) -> range:
    """After how many Exchanges they can have left. With the box, Velada may be told late."""
    done = len(game.past)
    if game.cards:
        return range(done, done + (game.current.medium is None))
    on_record = (
        number
        for number, exchange in enumerate((*game.past, game.current), 1)
        if exchange.piles or medium in exchange.decisions or exchange.medium == medium
    )
    return range(max(on_record, default=0), EXCHANGES + 1)


def reveal_ghost(
    game: Game, right_card: bool, count: Count, level: int, ghost: str = "", confirmed: bool = False
) -> list[Fact]:
    _with_the_box(game, "revelation")
    return [verdict(game, right_card, count, level, ghost, game.bonus, confirmed)]


def reveal_at_once(game: Game, **verdict: Any) -> list[Fact]:
    """For scripts: it begins the Revelation in the same step, so that a refusal changes nothing."""
    facts = begin_revelation(game) if game.phase == "exchanges" else []
    return [*facts, *reveal_ghost(after(game, facts), **verdict)]


def correct_revelation(
    game: Game,
    right_card: bool,
    count: Count,
    level: int,
    ghost: str = "",
    confirmed: bool = False,
    bonus: int | None = None,
) -> list[Fact]:
    """Judge an ended game again. It keeps the bonus it was played with, unless told otherwise."""
    if game.revelation is None:
        raise VeladaError("spirit_nothing_to_correct")
    if game.cards and level != game.cards.ghost.level:
        raise VeladaError("spirit_level_on_card", level=game.cards.ghost.level)
    bonus = game.bonus if bonus is None else bonus
    _check_bonus(bonus, game.journey)
    return [verdict(game, right_card, count, level, ghost, bonus, confirmed)]


def log_seance(
    game: Game, entries: Sequence[LogEntry], title: str | None = None, account: str | None = None
) -> list[Fact]:
    """Write down the Questions and Answers. Only afterwards, so that storage never holds a secret.

    The title and the account stay as they are unless they are given.
    """
    during(game, "ended")
    if len(entries) > EXCHANGES:
        raise VeladaError("spirit_three_exchanges")
    logged = f.SeanceLogged(tuple(_tidy(game, entry) for entry in entries))
    written = f.WrittenUp(
        game.title if title is None else " ".join(clean(title, TITLE).split()),
        game.account if account is None else clean(account, STORY),
    )
    return [logged] if written == f.WrittenUp(game.title, game.account) else [logged, written]


def remark(game: Game, notes: str) -> list[Fact]:
    during(game, "ended")
    return [f.Remarked(clean(notes, NOTE))]


def abandon(game: Game) -> list[Fact]:
    during(game, "exchanges", "revelation")
    return [f.Abandoned()]


def _skipping_to(game: Game, done: int) -> list[Fact]:
    skipped: list[Fact] = [f.ExchangeEnded(None) for _ in range(len(game.past), done)]
    return [*skipped, f.RevelationBegun()] if skipped and done == EXCHANGES else skipped


def verdict(
    game: Game, right_card: bool, count: Count, level: int, ghost: str, bonus: int, confirmed: bool
) -> f.Revealed:
    counts = (count.fulfilled, count.forgotten) if isinstance(count, Piles) else (count,)
    counting.check_cards(level, *counts)
    if not confirmed and not counting.is_usual(count, game.requirements, bonus):
        raise VeladaError("spirit_unusual_count")
    listening = counting.listening_value(count, bonus)
    listened = listening >= level
    return f.Revealed(
        right_card=right_card,
        piles=count if isinstance(count, Piles) else None,
        bonus=bonus,
        listening=listening,
        level=level,
        listened=listened,
        won=right_card and listened,
        fate=counting.fate(right_card, listened) if game.journey else None,
        ghost=clean(ghost, TITLE),
    )


def _tidy(game: Game, entry: LogEntry) -> LogEntry:
    if entry.medium is not None:
        _check_medium(game, entry.medium)
    readings = [""] * len(game.players)
    for seat, reading in enumerate(entry.readings):
        if reading.strip():
            _check_medium(game, seat)
            readings[seat] = clean(reading, TITLE)
    return LogEntry(entry.medium, clean(entry.question, LINE), clean(entry.answer, TITLE), tuple(readings))


def during(game: Game, *phases: Phase) -> None:
    if game.phase not in phases:
        raise VeladaError("game_over" if game.phase == "ended" else "not_now")


def _with_the_box(game: Game, phase: Phase) -> None:
    during(game, phase)
    if game.cards:
        raise VeladaError("not_now")


def check_refusal(game: Game) -> None:
    if game.refused:
        raise VeladaError("spirit_one_refusal")


def check_present(game: Game, medium: int) -> None:
    _check_medium(game, medium)
    if medium in game.left:
        raise VeladaError("spirit_has_left", name=game.players[medium])


def _check_medium(game: Game, seat: int) -> None:
    if check_seat(seat, len(game.players)) == game.spirit:
        raise VeladaError("spirit_not_a_medium", name=game.players[seat])


def _check_bonus(bonus: int, journey: str | None) -> None:
    counting.check_bonus(bonus)
    if bonus and not journey:
        raise VeladaError("spirit_bonus_needs_journey")
