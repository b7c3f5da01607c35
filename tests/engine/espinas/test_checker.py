from engine.espinas import exploration
from engine.espinas.cards import Card
from engine.text import STORY
from tests.engine.espinas.night import ANA, Night, refused

LIFT = Card("location", title="Service Lift", also=("lift = elevator", "Dumbwaiter"))
PRAM = Card(
    "event", key_terms=("pram",), secondary_terms=("shawl", "wig"), hands=0, also=("buggy", "shawl = stole")
)


def told():
    night = Night(mode="easy").do(exploration.tell_scene, ANA, location=LIFT, event=PRAM)
    while len(night.game.scenes) < len(night.game.times):
        night.do(exploration.tell_scene, ANA)
    return night


def test_a_cards_other_wordings_resolve_its_scene_and_earn_only_their_own_terms():
    assert told().state("01:00", ANA, "the service elevator", "a buggy").game.regression.paid == 0
    assert told().state("01:00", ANA, "a dumbwaiter", "a stole in a buggy").game.regression.paid == 1


def test_one_cards_wordings_do_not_count_for_the_other():
    assert told().state("01:00", ANA, "a buggy", "a dumbwaiter").answers == [False, True, False]


def test_a_regression_may_be_narrated_up_to_the_limit():
    story = ("We went on through the dark. " * 200)[: STORY - 50] + ". In the service lift was a pram."
    assert told().state("01:00", ANA, story, story).game.regression.resolved
    with refused("too_long"):
        told().state("01:00", ANA, event="x" * (STORY + 1))
