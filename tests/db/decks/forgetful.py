"""Four simulated players who type what they remember, and are judged by the real checker.

They forget the protagonist, the Location and each word of the Event's terms at one rate, independently.
They retry with any Truce beyond their first, and a retry brings back each forgotten thing half the time.
They pay to cancel any death that they can, and use no looks or abilities.
"""

from random import Random

from engine.actions import TABLE, allowed
from engine.espinas import ending, exploration, regression, thorns
from engine.espinas.actions import actions
from tests.engine.espinas.night import Night

SECOND_THOUGHT = 0.5


def forgetful_night(cards, lang, mode, forgetting, seed):
    rng = Random(seed)
    night = Night(mode=mode, cards=cards, lang=lang, dealt=True, characters=None, rng=rng)
    while night.game.stage == "exploration":
        night.do(exploration.tell_scene, rng.choice(exploration.narrators(night.game)))
    while night.game.stage == "draw":
        _recall(night.do(regression.draw_time, rng), forgetting, rng)
        if night.game.stage == "wrong":
            night.do(thorns.take_thorn).do(thorns.strike, rng.choice(thorns.aims(night.game)))
        while night.game.stage == "doom":
            night.do(allowed(actions(night.game, TABLE, "cancel_death", "accept_death"))[0].move(rng))
    return night.do(ending.finish).game


def _recall(night, forgetting, rng):
    seat, scene = night.game.regression.seat, night.game.scene(night.game.regression.time)
    terms = [term.split() for term in (*scene.event.key_terms, *scene.event.secondary_terms)]
    things = ("who?", "where?", *(word for term in terms for word in term))
    forgotten = [thing for thing in things if rng.random() < forgetting]
    while True:
        remembered = (" ".join(word for word in term if word not in forgotten) for term in terms)
        night.do(
            regression.make_statement,
            (scene.narrator + ("who?" in forgotten)) % len(night.game.seats),
            location="?" if "where?" in forgotten else scene.location.title,
            event=", ".join(filter(None, remembered)) or "?",
        )
        if night.game.stage == "verify":  # a strict verifier
            night.do(regression.verify, **dict.fromkeys(night.game.regression.attempts[-1].pending, False))
        if night.game.stage == "reward":
            night.do(regression.verify, secondary=0)
        if night.game.stage != "wrong" or night.game.seats[seat].truces < 2:
            return
        night.do(regression.retry)
        forgotten = [thing for thing in forgotten if rng.random() > SECOND_THOUGHT]
