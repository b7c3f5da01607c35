"""What a viewer may do now in a game of Espinas. It tells nothing of a face-down Scene."""

from collections.abc import Callable, Sequence
from itertools import permutations

from engine.actions import TABLE, Action, Choices, Given, MoveSpec, Viewer, each, listed, unlisted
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
    verdicts,
    victims,
)
from engine.espinas.cards import EFFECTS, MOST_HANDS
from engine.espinas.state import DETAILS, Game

USUAL_SECONDARY = 3  # offered whatever the card has, since its number of terms is hidden
MOST_EARNED = MOST_HANDS + USUAL_SECONDARY  # the highest count of a Scene's Truces that is offered
_REASON = {"reason": str}


def actions(game: Game, viewer: Viewer = TABLE, *names: str) -> list[Action]:
    """All of them, or those of these names. One that cannot be done carries its refusal."""
    return listed(MOVES, game, viewer, names)


def _seats(name: str) -> Callable[[Game], Sequence[Given]]:
    return lambda game: each(**{name: range(len(game.seats))})


def _named(name: str) -> Callable[[Game, Given], Viewer]:
    return lambda _, given: int(given[name])


def _narrating(game: Game, given: Given) -> Viewer:
    return given["narrator"] if given["narrator"] == exploration.named_narrator(game) else TABLE


def _holding_cards(game: Game, _: Given) -> Viewer:
    return exploration.named_narrator(game)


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


def _other_victims(game: Game, given: Given) -> Choices:
    return {"victims": ((), *((seat,) for seat in victims.candidates(game, given["time"])))}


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


MOVES: tuple[MoveSpec[Game], ...] = (
    MoveSpec("tell_scene", exploration.tell_scene, _seats("narrator"), _narrating),
    MoveSpec("draw_time", regression.draw_time, owner=_in_turn, chance=True, reveals="time"),
    MoveSpec(
        "name_time", regression.name_time, lambda game: [] if game.deal else each(time=game.undrawn), _in_turn
    ),
    MoveSpec("make_statement", regression.make_statement, _seats("protagonist"), _in_turn, reveals="verdict"),
    MoveSpec(
        "make_statement",
        regression.make_statement,
        owner=_in_turn,
        blank={"protagonist": 0},
        called="state_line",
        reveals="verdict",
    ),
    MoveSpec("look_at_location", regression.look_at_location, owner=_in_turn, reveals="location"),
    MoveSpec(
        "verify",
        regression.verify,
        _verdicts,
        _verifier,
        _earnings,
        reveals="verdict",
        fields={"truces": int, "secondary": int},
    ),
    MoveSpec("retry", regression.retry, owner=_in_turn),
    MoveSpec("take_thorn", thorns.take_thorn, owner=_in_turn, reveals="thorn"),
    MoveSpec("strike", thorns.strike, _aims, _in_turn, _victims),
    MoveSpec("cancel_death", thorns.cancel_death, _rescues, _named("payer")),
    MoveSpec("accept_death", thorns.accept_death, lambda game: each(victim=game.doomed), _named("victim")),
    MoveSpec("finish", ending.finish, reveals="story"),
    MoveSpec(
        "vote",
        regression.vote,
        _details,
        choices=lambda game, _: {"ayes": range(len(game.present) + 1)},
        aside=True,
        fields={"ayes": int},
        reveals="count",
    ),
    MoveSpec(
        "give_truces", truces.give_truces, lambda game: _pairs(game, "giver", "receiver"), _named("giver")
    ),
    *(
        MoveSpec(
            "play_ability", abilities.play_ability, _uses(effect), _named("seat"), called=f"ability_{effect}"
        )
        for effect in EFFECTS["character"]
    ),
    MoveSpec(
        "use_ability",
        abilities.use_ability,
        lambda game: each(seat=[seat for seat in game.present if not game.seats[seat].character.effect]),
        _named("seat"),
        called="ability",
    ),
    MoveSpec(
        "strike",
        thorns.strike,
        lambda game: [{}] if game.stage == "thorn" and thorns.aims(game) else [],
        choices=_victims,
        aside=True,
        called="overrule_thorn",
    ),
    MoveSpec(
        "recount",
        regression.recount,
        choices=lambda *_: {"truces": range(MOST_EARNED + 1)},
        aside=True,
        fields={"truces": int},
    ),
    MoveSpec(
        "note_regression",
        regression.note_regression,
        lambda game: each(time=[r.time for r in game.regressions[-1:] if not game.result]),
        aside=True,
        merges=True,
    ),
    MoveSpec(
        "verify",
        regression.verify,
        _second_thoughts,
        _verifier,
        aside=True,
        called="double_check",
        reveals="verdict",
    ),
    MoveSpec(
        "name_narrator",
        exploration.name_narrator,
        _seats("narrator"),
        _volunteering,
        aside=True,
        reveals="cards",
    ),
    MoveSpec(
        "put_back",
        exploration.put_back,
        lambda _: each(card=("location", "event")),
        _holding_cards,
        aside=True,
        reveals="cards",
    ),
    MoveSpec("call_vote", ballots.call_vote, _details, _verifier, aside=True, reveals="cards"),
    MoveSpec(
        "cast_ballot",
        ballots.cast_ballot,
        lambda game: each(seat=game.present, aye=(True, False)) if game.poll else [],
        _named("seat"),
        aside=True,
        together=True,
        reveals="count",
    ),
    MoveSpec("call_off_vote", ballots.call_off_vote, aside=True),
    MoveSpec("contest", regression.contest, _contests, aside=True),
    MoveSpec(
        "correct_scene",
        corrections.correct_scene,
        lambda game: each(time=game.times[: len(game.scenes)]),
        aside=True,
    ),
    MoveSpec(
        "correct_verdict",
        verdicts.correct_verdict,
        lambda game: each(time=verdicts.judged_times(game)),
        aside=True,
    ),
    MoveSpec(
        "correct_victims",
        victims.correct_victims,
        lambda game: each(time=[] if game.result else victims.correctable(game)),
        choices=_other_victims,
        aside=True,
    ),
    MoveSpec(
        "describe_character",
        setup.describe_character,
        _seats("seat"),
        _named("seat"),
        aside=True,
        merges=True,
    ),
    MoveSpec(
        "move_character", corrections.move_character, lambda game: _pairs(game, "seat", "to"), aside=True
    ),
    MoveSpec("leave", adjustments.leave, _seats("seat"), aside=True),
    MoveSpec(
        "adjust_truces",
        adjustments.adjust_truces,
        lambda game: each(seat=game.living, change=(1, -1)),
        aside=True,
        fields=_REASON,
    ),
    MoveSpec("give_turn", adjustments.give_turn, _seats("seat"), aside=True, fields=_REASON),
    MoveSpec("kill", adjustments.kill, _seats("seat"), aside=True, fields=_REASON),
    MoveSpec("revive", adjustments.revive, _seats("seat"), aside=True, fields=_REASON),
    MoveSpec(
        "cancel_thorn",
        adjustments.cancel_thorn,
        lambda game: each(time=[r.time for r in game.regressions if r.thorn]),
        aside=True,
        fields=_REASON,
    ),
    MoveSpec("abandon", ending.abandon, aside=True, reveals="story"),
    MoveSpec("tell_epilogue", afterword.tell_epilogue, blank={"text": ""}, aside=True, merges=True),
    MoveSpec("write_up", afterword.write_up, _seats("seat"), _named("seat"), aside=True, merges=True),
    MoveSpec(
        "polish_story",
        afterword.polish_story,
        blank={"title": "", "notes": {}, "epilogue": "", "comment": ""},
        aside=True,
        merges=True,
    ),
    MoveSpec("remark", afterword.remark, unlisted, aside=True),
)
