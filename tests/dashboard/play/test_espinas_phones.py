"""Espinas with a phone for some seats, or for all. What is checked is what each was sent."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import pytest

from dashboard.play.invitations import invitations_in
from dashboard.play.templates import TEMPLATES
from dashboard.shell.i18n import speaking
from db.decks.starter import starter_deck
from db.games import log
from db.games.espinas import ESPINAS
from engine.espinas import regression, thorns
from engine.espinas.cards import Card
from engine.espinas.setup import describe_character, open_game
from tests.dashboard.play.nights import may_know, secrets_of, tour, wander
from tests.dashboard.play.screen import Paper
from tests.dashboard.play.test_templates import NAMES, used  # noqa: F401
from tests.db.evenings import Kept, play
from tests.engine.espinas.night import ANA, BRUNO, CAST, CHLOE, INAKI, PLAYERS, opening
from tests.reading import found_in

STALE, AYE, NO = "that tap changed nothing", "Yes", "No"


def seated(store, game, seats):
    phones = [Paper(store, "espinas", game, viewer=seat) for seat in seats]
    return Paper(store, "espinas", game), *phones


def state(store, game):
    return log.load(store, ESPINAS, game).state


def labels(paper):
    return [button["label"] for button in paper.catch_up().page.buttons]


def dealt(store, count=4, seed=0, lang="en"):
    facts = open_game(PLAYERS[:count], Random(seed), "easy", cards=starter_deck(lang), dealt=True)
    return log.start(store, ESPINAS, facts)


def in_doubt(store, count=4):
    """Chloé has the doll of 01:00, and not the wire. Ana verifies at a table of four."""
    return Kept(count).explore().state("01:00", ANA, "Window", "a doll on a string").save(store)


def voting(store, count=4, phones=None):
    game = in_doubt(store, count)
    table, *seats = seated(store, game, range(count) if phones is None else phones)
    table.tap("Change a verdict").tap("Event: put it to a vote")
    return game, table, [phone.catch_up() for phone in seats]


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "lang"), [(0, "en"), (1, "es")])
def test_no_phone_is_ever_sent_anothers_secret_whether_it_follows_undoes_or_joins_again(store, seed, lang):
    rng, game, shown = Random(seed), dealt(store, 3 + seed, seed, lang), set()
    with speaking(lang):
        table, *phones = seated(store, game, range(3 + seed))
        for tapped in wander(table, phones, rng, 90):
            if (now := state(store, game)).result:
                break
            assert "notice refused" not in tapped.page.html, tapped.text
            joining = Paper(store, "espinas", game, viewer=rng.randrange(len(phones))).sleep()
            joining.session.role = replace(joining.session.role, remote=bool(seed))
            joining.catch_up()
            for phone in (*phones, joining):
                sent = set(found_in(str(phone.answer), secrets_of(now)))
                assert sent <= may_know(now, phone.seat)
                shown |= sent
    assert len(shown) > 14


@pytest.mark.slow
def test_every_screen_of_a_phone_is_reached_and_keeps_names_as_text(store, used):  # noqa: F811
    with speaking("fr"):
        for screen in tour(store, "fr", False, NAMES[:3]):
            assert not any(
                raw in screen.page.html for raw in ("<i>Ana", "&amp;amp;", "&amp;#", "notice refused")
            )
            assert sum("data-primary" in button for button in screen.page.buttons) <= 1
    [_, far] = seated(store, Kept().explore().grant(0, 1).fail(0).save(store), [BRUNO])
    far.session.role = replace(far.session.role, remote=True)
    assert "Nieves is about to die" in far.catch_up().text
    assert {name for name in TEMPLATES.list_templates() if name.startswith("espinas/seat/")} - used == set()


def test_the_narrators_cards_go_to_their_phone_and_to_the_table_only_when_it_sleeps_or_is_asked(store):
    game = dealt(store)
    nieves, card = state(store, game).nieves, state(store, game).deal.events[0].text
    table, phone = seated(store, game, [nieves])
    assert (card in phone.text, card in table.text) == (True, False)
    assert f"{PLAYERS[nieves]} is speaking" in table.text
    table.tap("Invite phones").tap("Back to the game")
    with invitations_in(store.folder).changing(game) as invitation:
        invitation.sit("a phone", nieves, PLAYERS, remote=False)
    assert (
        "is speaking" in table.tap("Use this screen instead").tap(f"Back to {PLAYERS[nieves]}'s phone").text
    )
    assert card in table.tap("Use this screen instead").tap(PLAYERS[nieves]).text
    phone.sleep()
    assert "Pass them the screen first" in table.tap("Back").text
    assert card not in phone.wake().tap("Done: hide the cards").text


def test_with_the_box_whoever_narrates_says_so_and_types_on_their_own_phone(store):
    game = log.start(store, ESPINAS, opening(mode="easy"))
    table, ana, bruno, chloe = seated(store, game, (ANA, BRUNO, CHLOE))
    assert "I narrate this Scene" not in labels(bruno)
    ana.tap("Save the Scene")
    bruno.catch_up(), chloe.catch_up().tap("I narrate this Scene")
    assert STALE in bruno.tap("I narrate this Scene").text
    assert ("Chloé is speaking" in table.catch_up().text, table.page.boxes) == (True, {})
    chloe.fill(location="Chapel", terms="bell").tap("Save the Scene")
    assert state(store, game).scenes[1].narrator == CHLOE
    assert "Chapel" not in str(table.catch_up().tap("Undo: Scene").answer) + str(bruno.catch_up().answer)
    assert "Chapel" not in str(bruno.send({}, kind="command", name="show_draft").answer)
    assert "Chapel" not in str(chloe.catch_up().answer)
    assert chloe.tap("The others are looking away: show them").shown["location"] == "Chapel"


def test_a_characters_card_stays_open_on_its_phone_while_the_others_play_and_not_on_the_table(store):
    game = log.start(store, ESPINAS, opening(mode="easy"))
    table, ana, chloe = seated(store, game, (ANA, CHLOE))
    chloe.tap("Type my Character's card"), table.send({}, panel="describe/3")
    ana.tap("Save the Scene")
    assert [screen.catch_up().page.form for screen in (chloe, table)] == ["character-2", "scene-01:30"]
    assert chloe.fill(name="Lola").tap("Save").page.root["data-panel"] == ""
    assert state(store, game).character_name(CHLOE) == "Lola"


def test_the_verifier_gets_the_key_and_after_a_no_only_when_asking_and_nobody_else_can_ask(store):
    game = Kept().explore().state("01:00", ANA).save(store)
    table, ana, chloe = seated(store, game, (ANA, CHLOE))
    assert ["Window" in screen.text for screen in (ana, chloe, table)] == [True, False, False]
    assert "Nobody has to look away" in table.text
    assert "Window" not in ana.tap("No, both wrong").text
    for panel in (
        "key",
        "warn/key",
        "vote/location",
        "doubt",
        "correct/01:00",
        "adjust/2",
        "narrate/2",
        "here",
    ):
        assert chloe.catch_up().send({}, panel=panel).page.root["data-panel"] == ""
        assert "Window" not in str(chloe.answer)
    assert "Window" in ana.tap("Double-check in private").text


def test_a_voter_sees_only_the_term_in_doubt_and_the_one_recalling_not_even_that(store):
    _, table, phones = voting(store)
    words = ["hanging from a wire", "doll on a string", "burnt", "Window"]
    seen = [found_in(str(screen.answer), words) for screen in (*phones, table)]
    assert seen == [words[:2], words[:2], words[1:2], words[:2], words[1:2]]


def test_six_ballots_in_one_instant_all_count_and_the_count_is_shown_only_then(store):
    game, table, phones = voting(store, 6)
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(Paper.tap, phones, [AYE] * 4 + [NO] * 2))
    assert state(store, game).regression.resolved
    for screen in (table, phones[0]):
        assert "it counts, by 4 to 2" in screen.catch_up().text


def test_others_see_who_has_voted_and_never_how(store):
    _, table, (ana, bruno, *_) = voting(store)
    pages = []
    for choice in (AYE, NO):
        ana.tap(choice)
        pages.append([(screen.catch_up().text, screen.page.buttons) for screen in (table, bruno)])
    assert pages[0] == pages[1]
    assert "Ana has voted" in " ".join(table.text.replace("has", " has").split())
    assert [b["label"] for b in ana.page.buttons if b.get("aria-pressed") == "true"] == [NO]


def test_a_ballot_belongs_to_one_vote_also_after_an_undo(store):
    game, table, (ana, bruno, chloe, _) = voting(store)
    ana.tap(AYE)
    table.catch_up().tap("Undo: ballot").tap("Undo: call for a vote").tap("Change a verdict").tap(
        "Event: put it to a vote"
    )
    assert STALE in bruno.tap(AYE).text
    assert state(store, game).poll.ballots == {}
    bruno.tap(AYE)
    table.catch_up().tap("Call off the vote").tap("Change a verdict").tap("Event: put it to a vote")
    assert (state(store, game).poll.ballots, "has voted" in table.text) == ({}, False)
    # A ballot sent again after a dropped connection may be one that the table has undone since.
    before = chloe.catch_up().page
    chloe.tap(AYE), table.catch_up().tap("Undo: ballot")
    chloe.page = before
    chloe.send({}, kind="move", name="cast_ballot seat=2 aye=True", again=True)
    assert state(store, game).poll.ballots == {}


def test_the_table_votes_for_whoever_has_no_phone_or_does_not_answer_and_a_tie_is_no(store):
    game, table, (ana, _) = voting(store, phones=(ANA, BRUNO))
    table.tap("Show the card here").tap("They are looking away: show it")
    ana.tap(AYE)
    assert "hanging from a wire" in table.catch_up().text, "a ballot does not snatch it from those reading"
    table.tap("Hide it again")
    for seat, aye in ((CHLOE, True), (INAKI, False), (BRUNO, False)):
        table.press(next(b for b in table.page.buttons if b["data-name"].endswith(f"{seat} aye={aye}")))
    assert (state(store, game).stage, "with 2 for and 2 against" in table.text) == ("wrong", True)
    recalling = Paper(store, "espinas", game, viewer=CHLOE)
    assert ("Take the Thorn" in labels(recalling), "with 2 for and 2 against" in recalling.text) == (
        True,
        True,
    )


def test_a_vote_on_words_that_were_not_typed_quotes_none(store):
    _, ana, bruno = seated(store, Kept().explore().state("01:00", ANA).save(store), (ANA, BRUNO))
    ana.tap("Event: put it to a vote")
    assert ("Chloé said it aloud." in bruno.catch_up().text, "<q" in bruno.page.html) == (True, False)


def test_whoever_pays_saves_a_friend_or_gives_a_truce(store):
    game = Kept().explore().grant(INAKI, 2).grant(BRUNO, 1).fail(ANA).save(store)
    _, ana, hector, inaki = seated(store, game, (ANA, BRUNO, INAKI))
    assert ("Nieves dies" in labels(ana), "Save Nieves (1 Truce)" in labels(hector)) == (True, False)
    assert ["ask whether anyone will save you" in phone.text for phone in (ana, inaki)] == [True, False]
    assert "cannot be done" in ana.send({}, kind="move", name="cancel_death victim=0 payer=3").text
    inaki.tap("Save Nieves (1 Truce)").tap("Give a Truce").tap("Chloé")
    assert [(seat.alive, seat.truces) for seat in state(store, game).seats] == [
        (True, n) for n in (0, 1, 1, 0)
    ]


def test_a_phone_whose_ability_could_save_a_life_lights_up_and_says_whose(store):
    cast = (*CAST[:2], Card("character", title="Lola", effect="sacrifice"), CAST[3])
    night = Kept(characters=cast).explore().fail(ANA)
    _, lola, inaki = seated(store, night.save(store), (CHLOE, INAKI))
    assert ["Nieves is about to die" in phone.text for phone in (lola, inaki)] == [True, False]
    lola.tap("Lola dies in Nieves's place")
    assert state(store, lola.game).fallen == (CHLOE,)


def test_a_seat_takes_back_its_own_last_move_and_no_more_also_after_a_restart(store):
    game = Kept().explore().grant(INAKI, 2).save(store)
    table, chloe, inaki = seated(store, game, (CHLOE, INAKI))
    inaki.tap("Give a Truce").tap("Ana").tap("Give a Truce").tap("Chloé")
    assert "nothing to undo" in chloe.catch_up().send({}, kind="undo").text.lower()
    inaki = Paper(store, "espinas", game, viewer=INAKI).tap("Undo: gift")
    for tap in ({"kind": "undo"}, {"kind": "redo"}, {"kind": "move", "name": "abandon"}):
        assert "notice refused" in inaki.send({}, **tap).page.html
    assert [seat.truces for seat in state(store, game).seats] == [1, 0, 0, 1]
    inaki.tap("Give a Truce").tap("Chloé"), chloe.catch_up().tap("01:00")
    assert "notice refused" in inaki.catch_up().send({}, kind="undo").page.html
    assert "Draw a Time" in labels(table.catch_up().tap("Undo: Time").tap("Undo: gift").tap("Undo: gift"))


@pytest.mark.parametrize(
    ("label", "move", "seen"),
    [
        ("Look at the Location (1 Truce)", "look at the Location", "the Location"),
        ("Héctor (Bruno)", "statement", "the verdict"),
        ("Give up, and take a Thorn", "Thorn", "the Thorn"),
    ],
)
def test_only_a_shared_screen_undoes_a_step_that_showed_something_and_it_says_what(store, label, move, seen):
    game = Kept().explore().grant(CHLOE, 1).do(regression.name_time, "01:00").save(store)
    table, chloe = seated(store, game, [CHLOE])
    assert f"Undo: {move}" not in labels(chloe.tap(label))
    assert "notice refused" in chloe.send({}, kind="undo").page.html
    assert f"Someone has already seen {seen}." in table.catch_up().tap(f"Undo: {move}").text


def test_the_last_voter_cannot_undo_after_seeing_the_count(store):
    game, _, phones = voting(store)
    for phone, choice in zip(phones, (AYE, AYE, NO, NO), strict=True):
        phone.tap(choice)
    assert "notice refused" in phones[-1].send({}, kind="undo").page.html
    assert state(store, game).stage == "wrong"


def test_a_phone_that_slept_through_an_undo_saves_nothing_of_the_old_scene(store):
    game = Kept().explore().do(regression.name_time, "01:00").save(store)
    table, chloe = seated(store, game, [CHLOE])
    chloe.fill(line="Window").sleep()
    table.tap("Undo: Time").tap("01:30")
    assert STALE in chloe.tap("Nieves (Ana)").text
    assert ("what happened at 01:30" in chloe.text, state(store, game).regression.attempts) == (True, ())


def test_every_phone_turns_to_the_ending_at_the_tables_one_tap(store):
    night = Kept().explore().do(regression.name_time, "01:30").do(thorns.take_thorn)
    table, *phones = seated(store, night.do(thorns.strike, range(4)).save(store), range(4))
    assert all("notice refused" in phone.send({}, kind="move", name="finish").page.html for phone in phones)
    table.tap("Turn the story face up")
    assert all("Nobody came out" in phone.catch_up().text for phone in phones)


def test_the_others_finish_and_vote_without_a_player_who_has_gone_home(store):
    game = in_doubt(store)
    table, *phones = seated(store, game, range(4))
    table.send({}, kind="move", name="leave seat=3").tap("Change a verdict").tap("Event: put it to a vote")
    assert ("Good night" in phones[INAKI].catch_up().text, labels(phones[INAKI])) == (True, [])
    for phone, choice in zip(phones, (AYE, AYE, NO), strict=False):
        phone.catch_up().tap(choice)
    assert state(store, game).regression.resolved


def test_every_phone_sees_the_three_yeses_of_a_resolved_scene(store):
    _, *phones = seated(store, Kept().explore().resolve().save(store), range(4))
    assert [phone.page.html.count('<li class="yes"') for phone in phones] == [3] * 4


def test_an_ability_used_on_a_phone_is_announced_at_the_table(store):
    game = Kept().explore().save(store)
    play(store, game, describe_character, seat=1, name="Héctor", ability="Looks at any card.", sharing="")
    table, phone = seated(store, game, [1])
    phone.press(next(button for button in phone.page.buttons if button.get("data-action") == "ability"))
    assert "Héctor used their ability. Looks at any card." in table.catch_up().text
