"""A failed Scene: the Thorn, whom it would kill, and who is saved."""

from collections.abc import Iterable

from engine.errors import VeladaError
from engine.espinas import facts as f
from engine.espinas.abilities import could_save
from engine.espinas.cards import Card
from engine.espinas.facts import Fact
from engine.espinas.replay import after
from engine.espinas.state import Game, Thorn
from engine.espinas.truces import give_truces, spend_truce
from engine.espinas.turns import with_aftermath
from engine.text import STORY, clean


def take_thorn(game: Game) -> list[Fact]:
    """Accept the Thorn, after a wrong statement or in place of one."""
    game.expect("statement", "wrong")
    return [f.ThornTaken(top_thorn(game))]


def top_thorn(game: Game) -> Card | None:
    """In a dealt game. A Thorn that a correction dropped has gone back on top."""
    if game.deal is None:
        return None
    deck = list(game.deal.thorns)
    for thorn in (regression.thorn for regression in game.regressions):
        if thorn and thorn.card in deck:
            deck.remove(thorn.card)
    return deck[0]


def aims(game: Game) -> list[tuple[int, ...]]:
    """Each set of victims that a dealt Thorn allows. None at all when only the table can read the card."""
    card, seat = open_thorn(game).card, game.regression.seat
    if card is None or not (card.who or card.effect):
        return []
    own = [seat] if seat in game.living else []
    # With nobody left beside them, a Thorn aimed at a neighbour finds whoever drew it.
    others = [other for other in game.living_leftwards(seat) if other != seat] or own
    pointed = {"self": own, "left": others[:1], "right": others[-1:]}.get(card.who, [])
    besides = {"with_you": own, "both_sides": [others[0], others[-1]]}.get(card.effect, [])
    choices = [[chosen] for chosen in game.living] if card.who == "chosen" else [pointed]
    return list(dict.fromkeys(tuple(sorted({*aimed, *besides})) for aimed in choices))


def strike(game: Game, victims: Iterable[int], note: str = "") -> list[Fact]:
    """Whom the Thorn would kill: nobody, one or several. The table may overrule a dealt card."""
    game.expect("thorn")
    doomed = tuple(sorted(set(victims)))
    for seat in doomed:
        game.living_seat(seat)
    facts: list[Fact] = [f.ThornStruck(doomed, clean(note, STORY)), *_toll(game)]
    if not could_save(after(game, facts)):
        facts += [f.Died(seat) for seat in doomed]  # nothing to ask the table
    return with_aftermath(game, facts)


def _toll(game: Game) -> list[Fact]:
    card, drawer = open_thorn(game).card, game.regression.seat
    held = {seat: game.seats[seat].truces for seat in game.living if game.seats[seat].truces}
    taken = {"drain": dict.fromkeys(held, 1), "strip": {drawer: held[drawer]} if drawer in held else {}}
    return [
        f.TrucesAdjusted(seat, -count) for seat, count in taken.get(card.effect if card else "", {}).items()
    ]


def cancel_death(game: Game, victim: int, payer: int) -> list[Fact]:
    """Spend a Truce on a life. Paying for someone else's is a gift."""
    _expect_doomed(game, victim)
    gift = give_truces(game, payer, victim) if payer != victim else []
    return with_aftermath(game, [*gift, spend_truce(after(game, gift), victim, "save"), f.Saved(victim)])


def accept_death(game: Game, victim: int) -> list[Fact]:
    _expect_doomed(game, victim)
    return with_aftermath(game, [f.Died(victim)])


def open_thorn(game: Game) -> Thorn:
    game.expect("thorn", "doom")
    assert game.regression.thorn is not None
    return game.regression.thorn


def _expect_doomed(game: Game, seat: int) -> None:
    game.seat(seat)
    if seat not in open_thorn(game).doomed:
        raise VeladaError("not_doomed", name=game.character_name(seat))
