from db.games import log
from db.games.espinas import ESPINAS
from engine.espinas import regression, thorns
from tests.db.evenings import Kept
from tests.engine.espinas.night import ANA, BRUNO, CHLOE


def test_a_victim_and_a_verdict_are_corrected_two_turns_later_with_a_live_preview(store, new_screen):
    night = Kept().explore().grant(CHLOE, 1).state("03:15", BRUNO, "Room 905", "a cracked bell")
    night.do(regression.retry).do(regression.make_statement, ANA, location="Room 905", event="a piano")
    game = night.do(thorns.take_thorn).do(thorns.strike, [BRUNO]).resolve().resolve().save(store)
    screen = new_screen().open(f"/game?id={game}")
    screen.press("a").tap("Correct a Thorn's victims").tap("03:15")
    for name in ("Héctor (Bruno)", "Nieves (Ana)"):
        screen.page.locator("label.pill", has_text=name).click()
    screen.sees("Héctor will not have died").sees("Nieves will die")
    screen.tap("Save the correction")
    assert log.load(store, ESPINAS, game).state.regressions[0].thorn.killed == (ANA,)

    screen.press("a").tap("Correct a verdict").tap("03:15")
    assert screen.leaked(["cracked bell", "a piano"]) == []
    screen.press("n").page.locator("#pills-event-0 label", has_text="Yes").click()
    screen.sees("Chloé will get 1 Truce back")
    save = screen.button("Save the correction").bounding_box()
    assert save["y"] + save["height"] <= screen.page.viewport_size["height"]
    screen.tap("Save the correction")
    state = log.load(store, ESPINAS, game).state
    assert (len(state.living), state.seats[CHLOE].truces) == (4, 3)
