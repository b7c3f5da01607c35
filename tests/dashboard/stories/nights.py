"""The games whose stories are read through: typed, silent, dealt with a sacrifice, lost, and séances."""

from random import Random

from db.decks import spirit as spirit_cards
from db.decks.starter import starter_deck
from db.games import log
from db.games.spirit import SPIRIT
from engine.espinas import abilities, ending, exploration, regression, thorns
from engine.espinas.replay import replay
from engine.espinas.setup import open_game
from engine.spirit import dealing, playout, rules, state
from tests.db.evenings import Kept
from tests.engine.espinas.night import ANA, BRUNO, CHLOE, INAKI, PLAYERS


def silent():
    night = Kept(mode="normal")
    for narrator in (ANA, BRUNO, BRUNO, CHLOE, ANA, INAKI, CHLOE, BRUNO, ANA, INAKI):
        night.do(exploration.tell_scene, narrator)
    return night


def total_loss():
    night = silent().resolve().fail(BRUNO).resolve().state("02:00", CHLOE)
    night.do(regression.verify, location=False, event=True).do(thorns.take_thorn).do(thorns.strike, [INAKI])
    return night.fail().fail(ANA, CHLOE).do(ending.finish)


def dealt(lang="en"):
    cards, night = starter_deck(lang), Kept()
    cast = [next(c for c in cards if c.title == name) for name in ("Nieves", "Héctor", "Bruno", "Isaac")]
    options = {"characters": cast, "cards": cards, "dealt": True, "starter": True, "lang": lang}
    facts = open_game(PLAYERS[:4], Random(0), "easy", **options)
    night.steps, night.game = [(log.OPEN, facts)], replay(facts)
    for narrator in (ANA, INAKI, BRUNO, CHLOE, CHLOE, ANA, BRUNO):
        night.do(exploration.tell_scene, narrator)
    return night


def dealt_with_a_sacrifice(lang="en"):
    """Chloé is Bruno, and dies for Ana's Nieves at 01:30."""
    return dealt(lang).resolve().fail(ANA).do(abilities.play_ability, CHLOE, ANA).win()


def dealt_seance(store, lang="en", seed=0, players=PLAYERS[:4]):
    rng = Random(seed)
    deal = dealing.shuffled(f"spirit-{lang}", spirit_cards.ghosts(lang), spirit_cards.questions(lang), rng)
    steps = [(log.OPEN, rules.open_seance(players, 0, lang, deal=deal))]
    game = state.replay(steps[0][1])
    while move := playout.random_move(game, rng):
        steps.append((SPIRIT.move_id(move), move(game)))
        game = state.after(game, steps[-1][1])
    with store.write() as session:
        return log.record(session, SPIRIT, steps), game
