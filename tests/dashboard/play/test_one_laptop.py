"""A dealt séance on one screen that is passed round."""

from random import Random

import pytest

from dashboard.shell.i18n import t
from db.decks import spirit as deck
from engine.spirit.facts import Piles
from tests.dashboard.play.screen import Paper
from tests.dashboard.play.seances import known_to, seance, state
from tests.engine.spirit.table import NAMES
from tests.reading import found_in


def buttons(paper, *actions):
    return [button for button in paper.page.buttons if button.get("data-action") in actions]


@pytest.mark.parametrize("seed", range(3))
def test_four_players_need_12_looks_and_30_taps_and_each_sees_only_their_own(store, seed):
    game, rng = seance(store, NAMES[:4], seed=seed), Random(seed)
    secrets = [card.text for card in (*deck.ghosts("en"), *deck.questions("en"))]
    secrets += {t(f"requirement.{ghost.requirement}.text") for ghost in deck.ghosts("en")}
    table, taps, looks, holder, seen = Paper(store, "spirit", game), 0, 0, None, {}
    while not (now := state(store, game)).result:
        found = set(found_in(str(table.answer), secrets))
        assert found <= known_to(now, holder)
        seen.setdefault(holder, set()).update(found)
        main = [button for button in table.page.buttons if "data-primary" in button]
        button = rng.choice(main or buttons(table, "take_floor", "give_question", "count", "open-look"))
        # Only someone who says who they are is shown a secret.
        holder = next((seat for seat in range(4) if button["label"] == f"I am {NAMES[seat]}"), None)
        assert ("data-secret" in table.press(button).page.root) == (holder is not None)
        taps, looks = taps + 1, looks + (holder is not None)
    assert (looks, taps) == (12, 30)  # the figures in docs/spirit.md
    for exchange in now.past:
        assert {now.cards.ghost.text, exchange.question.text} <= seen[now.spirit]
        for seat, ghost in exchange.requirements.items():
            assert t(f"requirement.{ghost.requirement}.text") in seen[seat]
            assert t(f"requirement.{ghost.requirement}.title") in table.text


def first_question(store):
    table = Paper(store, "spirit", seance(store, NAMES[:4])).tap("I am Bruno")
    return table.press(buttons(table, "give_question")[0])


def test_the_spirit_may_draw_another_ghost_until_they_have_their_first_word(store):
    table = first_question(store).tap("I am Ana")
    before = state(store, table.game).cards.ghost
    assert before.title not in table.tap("Draw another").text
    assert state(store, table.game).cards.ghost.title in table.text
    table.tap("I have my word").tap("See my cards").tap("I am Ana")
    assert not buttons(table, "redraw_ghost")


def test_a_table_that_would_rather_not_show_hands_decides_in_private(store):
    table = first_question(store).tap("Begin the Answer without waiting").tap("Decide in private instead")
    for name, said in zip(NAMES[1:4], ("Fulfilled", "Forgotten", "Fulfilled"), strict=True):
        table.tap(f"I am {name}").tap(said)
    assert state(store, table.game).past[0].decisions == {1: True, 2: False, 3: True}


@pytest.mark.parametrize(("hands", "decisions"), [(3, [True] * 3), (1, []), (0, [False] * 3)])
def test_a_count_records_a_decision_only_when_it_is_everyones(store, hands, decisions):
    table = first_question(store).tap("Begin the Answer without waiting").tap(str(hands))
    [exchange] = state(store, table.game).past
    assert (exchange.piles, list(exchange.decisions.values())) == (Piles(hands, 3 - hands), decisions)
