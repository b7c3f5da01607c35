"""Random tapping round a table of Espinas with phones, and who may know what, worked out from the rules."""

from random import Random

from dashboard.shell.i18n import t
from db.decks.starter import starter_deck
from db.games import log
from db.games.espinas import ESPINAS
from engine.espinas import adjustments, ending, regression, thorns
from engine.espinas.regression import suggested_verifier
from engine.espinas.setup import open_game
from tests.dashboard.play.screen import Paper
from tests.db.evenings import play

GRAVE = ("abandon", "delete", "kill", "leave", "invite")


def wander(table, phones, rng, taps):
    """Yields each screen that has tapped, once all have caught up. The table taps when no phone is lit."""
    for _ in range(taps):
        lit = [phone for phone in phones if "stack action acting" in phone.page.html]
        screen = rng.choice(lit) if lit and rng.random() < 0.85 else rng.choice([table, *phones])
        live = [b for b in screen.page.buttons if b["data-do"] != "go"]
        if live := [button for button in live if button["data-action"] not in GRAVE]:
            odds = {"move": 4, "undo": 0.7, "redo": 0.3}
            screen.press(*rng.choices(live, [odds.get(button["data-do"], 1) for button in live]))
            for other in (table, *phones):
                if other is not screen:
                    other.catch_up()
            yield screen


def _words(location, event):
    return {location.text, event.text, *(term for term in event.key_terms if " " in term)}


def secrets_of(game):
    """Words by which each card of a dealt game is known."""
    scenes = zip(game.deal.locations, game.deal.events, strict=True)
    return {word for pair in scenes for word in _words(*pair)} | {thorn.text for thorn in game.deal.thorns}


def may_know(game, seat):
    if game.stage == "exploration":
        narrator, told = game.next_narrator if game.scenes else game.nieves, len(game.scenes)
        return _words(game.deal.locations[told], game.deal.events[told]) if seat == narrator else set()
    if not game.regressions:
        return set()
    now = game.regression
    scene = game.scene(now.time)
    if now.thorn:
        return {now.thorn.card.text}
    known = {scene.location.text} if now.looked else set()
    verifies = now.standing and seat == suggested_verifier(game, now.seat)
    if now.resolved or verifies:
        return _words(scene.location, scene.event)
    votes = game.poll and game.poll.detail == "event" and seat != now.seat
    return known | set(scene.event.key_terms if votes else ())


def tour(store, lang, dealt, players):
    """Yields the table and the phones at each kind of screen, at their fullest."""
    facts = open_game(players, Random(3), "easy", cards=starter_deck(lang), dealt=dealt, starter=dealt)
    game = log.start(store, ESPINAS, facts)
    phones = [Paper(store, "espinas", game, viewer=seat) for seat in range(len(players))]
    table = Paper(store, "espinas", game).tap(t("seats.invite.title")).tap(t("seats.invite.done"))

    def do(action, screen=None, **fields):
        for each in [screen] if screen else (*phones, table):
            each.catch_up()
            live = [b for b in each.page.buttons if b.get("data-action") == action]
            if live:
                each.fill(**{name: text for name, text in fields.items() if name in each.page.boxes})
                return [
                    each.press(live[0]),
                    *(other.catch_up() for other in (table, *phones) if other is not each),
                ]
        raise AssertionError(f"No screen offers {action}")

    yield from (table, *phones)
    for told in range(7):
        if log.load(store, ESPINAS, game).state.next_narrator is None and told:
            yield from do("name_narrator")
        yield from do(
            "tell_scene", location="Operating theatre", terms="doll; hanging from a wire", hands="1"
        )
    for seat in range(len(players)):
        play(store, game, adjustments.adjust_truces, seat=seat, change=4)
    for action in (
        "open-give",
        "give_truces",
        "draw_time",
        "look_at_location",
        "make_statement",
        "call_vote",
    ):
        yield from do(action)
    yield from (*do("open-warn", table), *do("open-doubt", table))
    for phone in phones:
        yield from do("cast_ballot", phone)
    play(store, game, regression.contest, detail="event", right=False)
    for action in ("open-key", "retry", "take_thorn"):
        yield from do(action)
    play(store, game, thorns.strike, victims=[0, 1])
    yield from (*do("cancel_death"), *do("accept_death"))
    play(store, game, ending.abandon)
    yield from (screen.catch_up() for screen in phones)
