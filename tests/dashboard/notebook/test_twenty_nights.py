import pytest

from db.decks.starter import starter_deck
from engine.text import LANGUAGES
from velada import Archive, Espinas, VeladaError

PLAYERS = ["Ana", "Bruno", "Chloé", "Iñaki"]


def told(game):
    cards = []
    while game.stage == "exploration":
        narrator = game.turn or game.players[0]
        cards.append(game.peek(narrator))
        game.tell(narrator)
    return cards


@pytest.mark.slow
@pytest.mark.parametrize("lang", LANGUAGES)
def test_twenty_nights_repeat_no_event_and_ten_no_location_though_a_friend_is_sometimes_away(store, lang):
    archive = Archive()
    nights = [
        told(Espinas(PLAYERS[: 3 if night % 4 else 4], deck=f"starter-{lang}", archive=archive))
        for night in range(20)
    ]
    assert len({cards["event"] for night in nights for cards in night}) == 200
    assert len({cards["location"] for night in nights[:10] for cards in night[1:]}) == 90


def test_a_theme_is_left_out_of_a_starter_deck_and_refused_elsewhere():
    def events(**options):
        games = (Espinas(PLAYERS, deck="starter-en", seed=seed, **options) for seed in range(12))
        return {cards["event"] for game in games for cards in told(game)}

    gory = {card.text for card in set(starter_deck("en")) - set(starter_deck("en", ["gore"]))}
    assert events() & gory
    assert not events(leave_out=["gore"]) & gory
    with pytest.raises(VeladaError, match="children"):
        Espinas(PLAYERS, deck="starter-en", leave_out=["clowns"])
    with pytest.raises(VeladaError, match="Only a starter deck"):
        Espinas(PLAYERS, leave_out=["gore"])


def test_undo_brings_back_the_same_card_and_then_the_same_spare():
    game = Espinas(PLAYERS, deck="starter-en")
    first = game.peek(game.turn)
    game.do("put_back", card="event")
    second = game.peek(game.turn)
    game.undo()
    assert game.peek(game.turn) == first != second
    game.do("put_back", card="event")
    assert game.peek(game.turn) == second
