"""A seat that cannot see the shared screen."""

from random import Random

import pytest

from dashboard.play.invitations import invitations_in
from dashboard.play.permissions import Role
from dashboard.shell.i18n import t
from db.decks import spirit as deck
from engine.actions import allowed
from engine.spirit.actions import actions
from tests.dashboard.play.screen import Paper
from tests.dashboard.play.seances import known_to, play, seance, state
from tests.engine.spirit.table import NAMES
from tests.reading import found_in


def far_away(store, game, seat):
    screen = Paper(store, "spirit", game, viewer=seat)
    screen.session.role = Role(guest=True, seat=seat, remote=True)
    return screen.catch_up()


@pytest.mark.slow
def test_remote_seats_see_the_whole_table_and_no_secret_but_their_own(store):
    game = seance(store, NAMES[:4])
    spirit, medium, _, near = (
        *(far_away(store, game, seat) for seat in range(3)),
        Paper(store, "spirit", game, viewer=3),
    )
    secrets = [card.text for card in (*deck.ghosts("en"), *deck.questions("en"))]
    secrets += {t(f"requirement.{ghost.requirement}.text") for ghost in deck.ghosts("en")}
    while not (now := state(store, game)).result:
        public = {
            "floor": ["Ana chooses who will ask", "Forgetting 0"],
            "question": ["Bruno chooses a Question"],
            "answer": ["tabletop"],
            "laying": ["Third Exchange · Bruno asked · Listening 3 · Forgetting 0", "Listening 9"],
            "choice": ["tabletop", *(ghost.text for ghost in now.cards.six)],
            "count": ["Listening value 9"],
        }.get(now.stage, [])
        for screen in (spirit, medium):
            html = screen.catch_up().page.html
            assert found_in(html, public) == public
            assert set(found_in(html, secrets)) <= known_to(now, screen.seat)
        assert not found_in(near.catch_up().page.html, ["tabletop", "Forgetting"])
        action = next(each for each in allowed(actions(now)) if not each.aside)
        play(store, game, action.move(Random(0), **({"phones": True} if action.name == "get_ready" else {})))
    assert now.cards.ghost.text in medium.catch_up().text
    assert now.cards.ghost.text not in near.catch_up().text


def test_one_remote_seat_is_enough_for_the_triangle_to_leave_the_paper(store):
    table = Paper(store, "spirit", seance(store, NAMES[:4])).tap("Invite phones").tap("Back to the game")
    assert "You need a small glass" in table.text
    with invitations_in(store.folder).changing(table.game) as invitation:
        invitation.sit("far", 1, NAMES[:4], remote=True)
    assert "The Triangle moves from your phones" in table.catch_up().text


def test_with_the_box_a_remote_seat_follows_the_count(store):
    game = seance(store, NAMES[:4], dealt=False)
    Paper(store, "spirit", game).tap("2").tap("Chloé")
    text = far_away(store, game, 1).text
    assert ("Chloé asks, Ana answers" in text, "Listening 2 · Forgetting 1" in text) == (True, True)
