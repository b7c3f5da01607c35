from random import Random

import pytest

from dashboard.shell.i18n import speaking, t
from db.games import log
from db.games.spirit import SPIRIT
from engine.spirit import conscience, dealing, ways
from engine.spirit.triangle import Stop, Trace
from engine.text import LANGUAGES
from tests.dashboard.play.screen import Paper
from tests.engine.spirit.table import Dealt

TRACE = Trace((Stop("Z", 4321), Stop("moon", 5000)), ((0, 0, 0), (4321, 97, 28)))


def screens(store, table):
    game = log.start(store, SPIRIT, table.facts)
    return [Paper(store, "spirit", game, viewer=viewer) for viewer in (None, 0, 1)]


def answering(way):
    return Dealt().play(ways.choose_way, way).ask().play(dealing.begin_answer)


def choosing(way):
    table = answering(way).play(dealing.end_answer, TRACE)
    for seat in table.game.holders():
        table.play(conscience.decide, seat, True)
    return table.exchange().exchange().play(dealing.lay_out, Random(0))


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    ("table", "way", "live"),
    [
        (answering, "phones", [True, True, True]),
        (answering, "tablet", [True, False, False]),
        (choosing, "phones", [True, False, True]),
        (choosing, "tablet", [True, False, False]),
    ],
)
def test_the_board_and_the_pads_are_only_where_fingers_go(store, table, way, live, lang):
    with speaking(lang):
        shown = screens(store, table(way))
        assert ["<live-triangle" in screen.answer["html"] for screen in shown] == live
        assert t("triangle.way.paper.choose") in shown[0].send({}, panel="triangle").answer["html"]
        assert t("triangle.rehearsal.title") in shown[0].send({}, panel="rehearsal").answer["html"]


def test_no_phone_can_end_a_live_answer_by_a_button_and_no_screen_hands_in_a_trace(store):
    table, spirit, _ = screens(store, answering("phones"))
    spirit.send({}, kind="move", name="end_answer")
    assert log.load(store, SPIRIT, table.game).state.stage == "answer"
    table.send({"trace": '{"stops": [{"mark": "sun"}]}'}, kind="move", name="end_answer")
    game = log.load(store, SPIRIT, table.game).state
    assert (game.stage, game.current.trace) == ("conscience", None)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_path_and_its_letters_are_shown_only_after_the_verdict(store, lang):
    table = choosing("phones").play(dealing.choose_ghost, 0)
    with speaking(lang):
        assert not any(
            "4321" in screen.send({}, panel="replay/0").answer["html"] for screen in screens(store, table)
        )
        shared, *_ = screens(store, table.play(dealing.unveil))
        assert shared.answer["html"].count('data-action="open-replay"') == 1
        replay = shared.send({}, panel="replay/0").answer["html"]
        assert all(part in replay for part in ("4321", "<span>Z</span>", t("triangle.sign.moon")))
