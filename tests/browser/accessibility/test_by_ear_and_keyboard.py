"""A whole game of each kind on a shared screen and a phone, with no pointer and no sight."""

import re

from dashboard.shell.i18n import t
from db.games import log
from db.games.espinas import ESPINAS
from engine.espinas.view import view
from tests.browser.accessibility.listener import Listener
from tests.browser.espinas.evening import state
from tests.browser.phones.party import dealt
from tests.browser.spirit.glass import phase
from tests.dashboard.play import seances
from tests.dashboard.play.nights import secrets_of
from tests.reading import found_in

PLAYERS = ("Ana", "Bruno", "Chloé")


class Room:
    """A shared screen and one phone. Neither may say a secret unasked, or anything twice."""

    def __init__(self, table, phone):
        self.table, self.phone, self.secrets, self.heard = Listener(table), Listener(phone), (), {}

    def choose(self, who, name):
        return self.listen(who.choose(name))

    def listen(self, who):
        step = who.page.locator("#play").get_attribute("data-step")
        for each in (self.table, self.phone):
            each.page.locator(f'#play[data-step="{step}"]').wait_for()
            each.page.locator("[data-script]:not(:defined)").wait_for(state="detached")
            heard = self.heard[each] = each.hears()
            sentences = re.split(r"(?<=[.?]) ", heard)
            assert len(set(sentences)) == len(sentences), heard
            assert found_in(heard, self.secrets) == [], heard
        assert self.heard[self.table] or who is self.phone
        return self

    def take_the_triangle(self):
        for each in (self.table, self.phone):
            each.page.keyboard.press("ArrowUp")
        phase(self.table, "moving")

    def steer(self, key, said):
        self.table.page.keyboard.press(key)
        for each in (self.table, self.phone):
            each.page.wait_for_function("said => heard.includes(said)", arg=said)
            each.hears()

    def let_go(self):
        self.table.screen.press("Enter").page.locator("live-triangle").wait_for(state="detached")
        return self.listen(self.table)

    def told_once(self, who, text):
        assert self.heard[who].count(text) == 1, self.heard[who]
        return self

    def open_secret(self, name, secret):
        assert "Use headphones" in self.table.control(name)["description"]
        assert secret not in self.table.reads()
        assert self.choose(self.table, name).heard[self.table].startswith("A secret follows.")
        assert self.table.reads().rindex("A secret follows.") < self.table.reads().index(secret)


def test_espinas(store, screen, new_phone):
    table = dealt(screen, PLAYERS)
    game = state(table)
    first, seat = game.nieves, (game.nieves + 1) % 3
    room = Room(table, new_phone(table, PLAYERS[seat]))
    table, phone = room.table, room.phone
    room.secrets = secrets_of(game)

    def now():
        return log.load(store, ESPINAS, screen.game_id()).state

    def screen_of(player):
        return phone if player == seat else table

    for told, event in enumerate(game.deal.events[: len(game.times)]):
        narrator = next(each for each in (view(now()).turn, first) if each is not None)
        if narrator != seat:
            room.open_secret(PLAYERS[narrator], event.key_terms[0])
        read = screen_of(narrator).reads()
        assert f"underlined: {'; '.join(event.key_terms)}." in read
        assert bool(re.search(f"Secondary terms?: {'; '.join(event.secondary_terms)}", read)) == bool(
            event.secondary_terms
        )
        room.choose(screen_of(narrator), "Done: hide the cards")
        if told + 1 < len(game.times):
            room.told_once(table, f"The Scene at {game.times[told + 1]}")

    while (game := now()).stage != "finish":
        player, turn = screen_of(game.turn), f"{PLAYERS[game.turn]}, it is your turn to remember"
        room.told_once(table, turn).told_once(phone, turn if player is phone else "is remembering")
        room.choose(player, "Draw a Time").told_once(table, "what happened at")
        assert player is phone or room.heard[phone] == ""
        scene, forgets = now().scene(now().regression.time), len(game.regressions) == 1
        room.choose(player, re.escape(view(game).seats[(scene.narrator + forgets) % 3].full_name))
        if now().stage == "verify":
            verifier = screen_of(view(now()).current.verifier)
            if verifier is table:
                room.open_secret("I am .*: show me", "underlined: ")
            room.choose(verifier, "Yes")
        if forgets:
            room.told_once(table, "That is not how it happened").choose(player, "Take the Thorn")
            room.told_once(table, "A Thorn").choose(player, r"Continue|.* \(.*\)")
            while now().stage == "doom":
                room.choose(table, ".* dies")
    room.choose(table, "Count the score").told_once(table, "Dawn").told_once(phone, "Dawn")
    assert (now().result, table.screen.taps, phone.screen.taps) == ("won", 0, 0)


def test_spirit(store, screen, new_phone):
    game = seances.seance(store, PLAYERS)
    room = Room(screen.open(f"/game?id={game}"), new_phone(screen, "Bruno"))
    table, bruno = room.table, room.phone

    def now():
        return seances.state(store, game)

    ghost = now().cards.ghost
    room.secrets = [ghost.text, ghost.vision, "kayak"]
    room.choose(table, "Paper, phones or tablet").choose(table, "Play from phones")
    room.open_secret("I am Ana", ghost.text)
    assert ghost.vision in table.reads()
    room.choose(table, "Keep this Ghost")
    for _ in range(3):
        for each in (table, bruno):
            room.told_once(each, "Ana chooses who will ask")
        room.choose(table, "Bruno").told_once(table, "Bruno chooses a Question")
        question = now().current.offered[0].text
        room.secrets.append(question)
        room.told_once(bruno, "Tap the Question").choose(bruno, re.escape(question))
        room.told_once(table, "Pass the screen to Ana").open_secret("I am Ana", question)
        table.write("Your word.*", "kayak")
        room.choose(table, "I have my word").open_secret("I am Chloé", "Your Requirement")
        room.choose(table, "I am ready").choose(bruno, "I am ready")
        room.told_once(table, "Keyboard: an arrow joins in").told_once(bruno, "finger").take_the_triangle()
        for key, said in (("ArrowLeft", "the Sun"), ("ArrowLeft", "A"), ("Space", "Stopped on A")):
            room.steer(key, said)
        room.let_go().told_once(bruno, "was it fulfilled?")
        room.choose(bruno, "Fulfilled")
        for name in ("Ana", "Chloé"):
            room.open_secret(f"I am {name}", "Your Requirement")
            room.choose(table, "Fulfilled")
    room.choose(table, "Call the six Ghosts").secrets = ()  # The Spirit's is among them.
    assert all(each.vision in table.reads() and each.text in table.reads() for each in now().cards.six)
    room.take_the_triangle()
    table.page.keyboard.press("ArrowRight")
    table.page.wait_for_function("heard.some((said) => /^\\d: /.test(said))")
    room.let_go().told_once(table, "Listening value").choose(table, "Spirit, show yourself")
    room.told_once(table, t(f"spirit.ending.{now().result}"))
    assert [exchange.trace.marks[-1] for exchange in now().exchanges] == ["A"] * 3
    assert (table.screen.taps, bruno.screen.taps) == (0, 0)
