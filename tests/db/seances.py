"""Games of Spirit played through storage."""

from datetime import date, timedelta
from functools import partial
from random import Random

from dashboard.shell.i18n import t
from db.archive import imports
from db.decks import spirit as deck
from db.formats import sources
from db.games import journeys, log, spirit
from db.games.spirit import SPIRIT
from db.sqlite.tables import JourneyRow
from engine.actions import allowed
from engine.spirit import dealing, rules
from engine.spirit.actions import actions
from engine.spirit.cards import Ghost, Question
from engine.spirit.experiences import BY_LEVEL
from engine.spirit.facts import Piles
from engine.spirit.state import after
from tests.db.steps import last_step

PLAYERS = ("Ana", "Bruno", "Chloé", "Iñaki")
# The move that ends each stage of a dealt game.
MOVES = {
    "ghost": "keep_ghost",
    "floor": "give_floor",
    "question": "give_question",
    "ready": "begin_answer",
    "answer": "end_answer",
    "conscience": "decide",
    "laying": "lay_out",
    "choice": "choose_ghost",
}


def own_cards():
    """The smallest deck that deals for four, with no pictures."""
    ghosts = (
        Ghost("", f"Aunt {n}", f"I hid {n} spoons.", f"A <drawer> with {n} locks", "", 2) for n in range(15)
    )
    return *ghosts, *(Question("", f"Where is spoon {n}?") for n in range(4))


def play(store, game, move, **values):
    return log.play(store, SPIRIT, game, last_step(store, game), partial(move, **values))


def undo(store, game):
    return log.undo(store, SPIRIT, game, last_step(store, game))


def begin(store, journey=None, seat=0):
    bonus = journeys.load(store, journey).journey.standing.bonus if journey else 0
    return spirit.start(store, PLAYERS, seat, journey=journey, bonus=bonus)


def seance(store, journey=None, right_card=True, level=3, ghost="", seat=0):
    """A whole game with a Listening value of 3, or 4 with the bonus."""
    game = begin(store, journey, seat)
    play(store, game, rules.begin_revelation)
    play(store, game, rules.reveal_ghost, right_card=right_card, count=Piles(6, 3), level=level, ghost=ghost)
    return game


def with_32_ghosts(store, journey):
    """As a built-in Journey of an earlier release, whose pile runs out sooner."""
    with store.write() as session:
        session.get(JourneyRow, journey).added = 0


def dealt(store, journey, fate="beyond", seed=0, experience="", players=PLAYERS, stop=False, lang="en"):
    """A whole game of a built-in Journey, to that fate. With `stop`, it is left open before the verdict."""
    bonus, rng = journeys.load(store, journey).journey.standing.bonus, Random(seed)
    game = spirit.start(store, players, 0, lang, journey, bonus, experience, rng=rng)

    def wanted(state, action):
        if action.name == "choose_ghost":
            return (state.cards.six[action.given["place"]] == state.cards.ghost) == (fate == "beyond")
        return action.given.get("fulfilled") in (None, fate != "limbo")

    def up_to_the_count(state):  # one step, since each costs a write
        facts = []
        while state.stage != "count":
            action = next(
                each for each in allowed(actions(state, None, MOVES[state.stage])) if wanted(state, each)
            )
            facts += (new := action.move(rng)(state))
            state = after(state, new)
        return facts

    log.take(store, SPIRIT, game, lambda saved: ("keep_ghost", up_to_the_count(saved.state)))
    if not stop:
        play(store, game, dealing.unveil)
    return game


def long_journey(store, games):
    """One with the box, of that many imported wins."""
    days = (date(2020, 1, 1) + timedelta(days=n) for n in range(games))
    rows = (f"{day},Spirit,Ana; Bruno; Chloé,won,The long one" for day in days)
    imports.add(store, sources.read("\n".join(["date,game,players,result,journey", *rows]).encode()))
    return journeys.listing(store)[0].id


def words_of_levels(lang, first, last=deck.LEVELS):
    """All that those levels of the built-in Journey would give away."""
    words, helpers = [], {2: "candles", 4: "retrace", 6: "eclipse"}
    for level in range(first, last + 1):
        words += deck.chapter(lang, level).text.split("\n\n")
        words += [text for ghost in deck.unlocked(lang, level) for text in (ghost.text, ghost.vision)]
        words += [t(f"experience.{BY_LEVEL[level]}.motto")] if level in BY_LEVEL else []
        words += [t(f"requirement.{helpers[level]}.text")] if level in helpers else []
    return words
