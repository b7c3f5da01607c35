"""What a viewer may do now in a game of Espinas. It tells nothing of a face-down Scene."""

from collections.abc import Callable, Sequence
from itertools import permutations

from engine.actions import TABLE, Action, Choices, Given, Offer, Viewer, each, listed
from engine.espinas import (
    abilities,
    adjustments,
    afterword,
    ballots,
    corrections,
    ending,
    exploration,
    regression,
    setup,
    thorns,
    truces,
)
from engine.espinas.cards import EFFECTS, MOST_HANDS
from engine.espinas.state import DETAILS, Game

USUAL_SECONDARY = 3  # offered whatever the card has, since its number of terms is hidden


def actions(game: Game, viewer: Viewer = TABLE, *names: str) -> list[Action]:
    """All of them, or those of these names. One that cannot be done carries its refusal."""
    return listed(_OFFERS, game, viewer, names)


def _seats(name: str) -> Callable[[Game], Sequence[Given]]:
    return lambda game: each(**{name: range(len(game.seats))})


def _named(name: str) -> Callable[[Game, Given], Viewer]:
    return lambda _, given: int(given[name])


def _narrating(game: Game, given: Given) -> Viewer:
    return given["narrator"] if given["narrator"] == exploration.named_narrator(game) else TABLE


def _volunteering(game: Game, given: Given) -> Viewer:
    """Only the table takes a Scene away from whoever has it."""
    return given["narrator"] if exploration.named_narrator(game) is None else TABLE


def _details(game: Game) -> Sequence[Given]:
    return each(detail=DETAILS) if regression.contestable(game) else []


def _in_turn(game: Game, _: Given) -> Viewer:
    return game.turn


def _verifier(game: Game, _: Given) -> Viewer:
    return regression.suggested_verifier(game, game.regression.seat)


def _verdicts(game: Game) -> Sequence[Given]:
    """One tap answers every open detail."""
    if game.stage not in ("verify", "reward"):
        return []
    return each(**dict.fromkeys(game.regression.attempts[-1].pending, (True, False)))


def _earnings(game: Game, given: Given) -> Choices:
    """Asked with the answer that resolves the Scene, unless Velada has read the Event and may count."""
    attempt = game.regression.attempts[-1]
    resolves = all(given.get(detail, attempt.answer(detail)) for detail in DETAILS)
    if not resolves or list(given) == ["location"]:
        return {}
    if game.scene(game.regression.time).event.hands is None:
        return {"truces": range(MOST_HANDS + 1)}
    return {"secondary": range(USUAL_SECONDARY + 1)}


def _second_thoughts(game: Game) -> Sequence[Given]:
    attempt = game.regression.attempts[-1] if game.stage == "wrong" else None
    return [{detail: True} for detail in ("location", "event") if attempt and not attempt.answer(detail)]


def _contests(game: Game) -> Sequence[Given]:
    if not regression.contestable(game):
        return []
    answer = game.regression.attempts[-1].answer
    return [way for way in each(detail=DETAILS, right=(True, False)) if way["right"] != answer(way["detail"])]


def _aims(game: Game) -> Sequence[Given]:
    return (each(victims=thorns.aims(game)) or [{}]) if game.stage == "thorn" else []


def _victims(game: Game, given: Given) -> Choices:
    """Asked when no card says it. The table may also name several."""
    return {} if given else {"victims": ((), *((seat,) for seat in game.living))}


def _uses(effect: str) -> Callable[[Game], Sequence[Given]]:
    return lambda game: [
        {"seat": seat} if other is None else {"seat": seat, "other": other}
        for seat, held in enumerate(game.seats)
        if held.character.effect == effect
        for other in abilities.ways(game, seat)
    ]


def _rescues(game: Game) -> Sequence[Given]:
    return [{"victim": seat, "payer": payer} for seat in game.doomed for payer in truces.saviours(game, seat)]


def _pairs(game: Game, one: str, other: str) -> Sequence[Given]:
    return [{one: first, other: second} for first, second in permutations(range(len(game.seats)), 2)]


_OFFERS: tuple[Offer[Game], ...] = (
    Offer(exploration.tell_scene, _seats("narrator"), _narrating),
    Offer(regression.draw_time, owner=_in_turn, chance=True),
    Offer(regression.name_time, lambda game: [] if game.deal else each(time=game.undrawn), _in_turn),
    Offer(regression.make_statement, _seats("protagonist"), _in_turn),
    Offer(regression.make_statement, owner=_in_turn, blank={"protagonist": 0}, called="state_line"),
    Offer(regression.look_at_location, owner=_in_turn),
    Offer(regression.verify, _verdicts, _verifier, _earnings),
    Offer(regression.retry, owner=_in_turn),
    Offer(thorns.take_thorn, owner=_in_turn),
    Offer(thorns.strike, _aims, _in_turn, _victims),
    Offer(thorns.cancel_death, _rescues, _named("payer")),
    Offer(thorns.accept_death, lambda game: each(victim=game.doomed), _named("victim")),
    Offer(ending.finish),
    Offer(
        regression.vote,
        _details,
        choices=lambda game, _: {"ayes": range(len(game.present) + 1)},
        aside=True,
    ),
    Offer(truces.give_truces, lambda game: _pairs(game, "giver", "receiver"), _named("giver")),
    *(
        Offer(abilities.play_ability, _uses(effect), _named("seat"), called=f"ability_{effect}")
        for effect in EFFECTS["character"]
    ),
    Offer(
        abilities.use_ability,
        lambda game: each(seat=[seat for seat in game.present if not game.seats[seat].character.effect]),
        _named("seat"),
        called="ability",
    ),
    Offer(
        thorns.strike,
        lambda game: [{}] if game.stage == "thorn" and thorns.aims(game) else [],
        choices=_victims,
        aside=True,
        called="overrule_thorn",
    ),
    Offer(
        regression.recount, choices=lambda *_: {"truces": range(MOST_HANDS + USUAL_SECONDARY + 1)}, aside=True
    ),
    Offer(
        regression.note_regression,
        lambda game: each(time=[r.time for r in game.regressions[-1:] if not game.result]),
        aside=True,
    ),
    Offer(regression.verify, _second_thoughts, _verifier, aside=True, called="double_check"),
    Offer(exploration.name_narrator, _seats("narrator"), _volunteering, aside=True),
    Offer(ballots.call_vote, _details, _verifier, aside=True),
    Offer(
        ballots.cast_ballot,
        lambda game: each(seat=game.present, aye=(True, False)) if game.poll else [],
        _named("seat"),
        aside=True,
        together=True,
    ),
    Offer(ballots.call_off_vote, aside=True),
    Offer(regression.contest, _contests, aside=True),
    Offer(corrections.correct_scene, lambda game: each(time=game.times[: len(game.scenes)]), aside=True),
    Offer(setup.describe_character, _seats("seat"), _named("seat"), aside=True),
    Offer(corrections.move_character, lambda game: _pairs(game, "seat", "to"), aside=True),
    Offer(adjustments.leave, _seats("seat"), aside=True),
    Offer(adjustments.adjust_truces, lambda game: each(seat=game.living, change=(1, -1)), aside=True),
    Offer(adjustments.give_turn, _seats("seat"), aside=True),
    Offer(adjustments.kill, _seats("seat"), aside=True),
    Offer(adjustments.revive, _seats("seat"), aside=True),
    Offer(
        adjustments.cancel_thorn,
        lambda game: each(time=[r.time for r in game.regressions if r.thorn]),
        aside=True,
    ),
    Offer(ending.abandon, aside=True),
    Offer(afterword.tell_epilogue, blank={"text": ""}, aside=True),
    Offer(afterword.write_up, _seats("seat"), _named("seat"), aside=True),
    Offer(
        afterword.polish_story, blank={"title": "", "notes": {}, "epilogue": "", "comment": ""}, aside=True
    ),
)
