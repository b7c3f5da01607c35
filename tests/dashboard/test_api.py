import inspect
import re
import subprocess
import sys
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
import pytest

import velada
from dashboard import api
from dashboard.charts import journey
from dashboard.charts.gallery import CHARTS
from dashboard.notebook import frames
from db.games import doctor, lobby, log
from db.games.espinas import ESPINAS
from tests.db.evenings import Kept, eventful, result
from tests.db.seances import seance
from velada import Archive, Espinas, Spirit, VeladaError

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "jupyter.md").read_text(encoding="utf-8")
PLAYERS = ["Ana", "Bruno", "Chloé"]

# Notebooks in the wild rely on these. Add to them; never change or remove one.
PROMISED = """
Archive(folder=None)
Archive.begin_journey(name, *, built_in=False)
Archive.characters()
Archive.dashboard(id=None, *, height=720)
Archive.exchanges()
Archive.figure(name, *, mode=None, starter=False, players=None, since=None, until=None, lang='en', \
journey=None)
Archive.finish_journey(name)
Archive.folder
Archive.journeys()
Archive.plays()
Archive.readings()
Archive.scenes()
Archive.simulate(games, *, seed=0)
Archive.statements()
Archive.story(id, *, lang='en')
Espinas(players, *, mode='normal', characters=None, lang='en', seed=None, archive=None, deck=None, leave_out=())
Espinas.abandon()
Espinas.accept_death(victim)
Espinas.actions()
Espinas.asides()
Espinas.cancel_death(victim, *, payer=None)
Espinas.do(action, **fields)
Espinas.draw(time=None)
Espinas.finish()
Espinas.give(giver, receiver, count=1)
Espinas.id
Espinas.look()
Espinas.peek(player)
Espinas.players
Espinas.recall(protagonist, *, location='', event='')
Espinas.result
Espinas.retry()
Espinas.score
Espinas.stage
Espinas.strike(victims=(), *, note='')
Espinas.take_thorn()
Espinas.tell(narrator, *, location='', key_terms='', secondary_terms='', hands=None, note='')
Espinas.truces
Espinas.turn
Espinas.undo()
Espinas.verify(*, location=None, event=None, truces=None)
Spirit(players, *, spirit, lang='en', archive=None, deck=None, seed=None, journey=None, experience='', harder=False)
Spirit.abandon()
Spirit.actions()
Spirit.asides()
Spirit.do(action, **fields)
Spirit.id
Spirit.listening
Spirit.peek(player)
Spirit.players
Spirit.result
Spirit.reveal(*, right_card, level, fulfilled=None, forgotten=None, listening=None, ghost='', unusual=False)
Spirit.undo()
VeladaError
check(key, said, *, lang='en')
family(card_text, answer, *, lang='en')
"""  # noqa: E501
PLAY_COLUMNS = (
    "id date game mode starter players result score resolved thorns dead journey fulfilled forgotten bonus "
    "listening level right_card fate notes duration title ghost"
)
SCENE_COLUMNS = (
    "id date time narrator character location event key_terms secondary_terms hands note "
    "recaller resolved attempts recall_order thorn"
)
FIGURES = (
    "scores recall_by_time recall_by_player recall_by_narrator truces deaths wins_by_spirit "
    "wins_by_player_count missed_conditions margins forgotten_details recall_by_pair journey_path "
    "journey_ghosts journey_listening scenes_recalled"
)


def signature(thing):
    if isinstance(thing, property):
        return ""
    parameters = inspect.signature(thing).parameters.values()
    return str(inspect.Signature([p.replace(annotation=p.empty) for p in parameters if p.name != "self"]))


def offered():
    for name in api.__all__:
        thing = getattr(api, name)
        if thing is VeladaError:
            yield name
            continue
        yield name + signature(thing)
        yield from (f"{name}.{m}{signature(getattr(thing, m))}" for m in dir(thing) if m[0] != "_")


@pytest.fixture(params=["memory", "saved"])
def where(request):
    return Archive() if request.param == "saved" else None


def test_the_public_names_and_signatures_do_not_change():
    assert list(offered()) == PROMISED.strip().splitlines()
    assert {*CHARTS, *(f"journey_{name}" for name in journey.CHARTS)} == set(FIGURES.split())
    assert all(getattr(velada, name) is getattr(api, name) for name in {*api.__all__, *velada.__all__})


def test_the_manual_names_everything_public():
    names = re.findall(r"^(?:\w+\.)?(\w+)", PROMISED, re.MULTILINE)
    names += f"{PLAY_COLUMNS} {SCENE_COLUMNS} {FIGURES}".split()
    names += [*frames.STATEMENTS, *frames.CHARACTERS, *frames.EXCHANGES, *frames.READINGS, *frames.JOURNEYS]
    assert [name for name in names if not re.search(rf"`\.?{name}\b", MANUAL)] == []


@pytest.mark.slow
def test_it_never_imports_streamlit_and_a_game_in_memory_touches_no_disk(data_folder):
    script = (
        "import sys; from dashboard.api import *; Espinas(['A', 'B', 'C']).tell('A');"
        "sys.exit('streamlit' in sys.modules or 'pandas' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0
    assert not data_folder.exists()


def test_frames_hold_ended_games_only_and_keep_their_types_when_empty(store):
    archive = Archive()
    empty = archive.plays(), archive.scenes()
    night, _, _ = eventful().save(store), seance(store), Kept().explore().save(store)
    plays, scenes = archive.plays(), archive.scenes()
    assert (" ".join(plays), " ".join(scenes)) == (PLAY_COLUMNS, SCENE_COLUMNS)
    assert plays.dtypes.equals(empty[0].dtypes) and scenes.dtypes.equals(empty[1].dtypes)
    by_game = plays.set_index("game")
    assert by_game.loc["espinas", ["id", "date", "score"]].tolist() == [night, pd.Timestamp("2026-03-14"), 35]
    assert by_game.loc["spirit", ["score", "mode"]].isna().all()
    first = scenes.loc[0, ["time", "narrator", "character", "location", "recaller", "resolved"]].tolist()
    assert (first, len(scenes)) == (["01:00", "Ana", "Nieves", "Window", "Iñaki", False], 7)


def test_figures_take_the_dashboards_filters_and_language(store):
    result(store, 10)
    result(store, 20, players=("Ana", "Bruno", "Maya"))
    result(store, 30, mode="easy")

    def won(**filters):
        return [trace.y for trace in Archive().figure("scores", **filters).data if trace.name == "Won"]

    assert [won(), won(mode="easy"), won(players=["maya", "ana", "bruno"])] == [[(10, 20)], [(30,)], [(20,)]]
    assert won(since=pd.Timestamp("2026-03-14 22:00"), until="2026-03-14") == [(10, 20)]
    assert won(since="2026-03-15") == won(starter=True) == []
    assert Archive().figure("scores").layout.title.subtitle.text.startswith("The record is 20.")
    assert Archive().figure("deaths", lang="es").layout.title.text == "Quién muere"


def test_the_checkers_answer_as_the_commands_do():
    assert [api.check("metal punch", said) for said in ("Punch, metal", "iron spike")] == ["yes", "no"]
    assert [api.family("a drowned sailor", answer) for answer in ("sailors", "candle")] == [
        "related",
        "clear",
    ]


def test_a_night_of_espinas_reaches_the_rulebooks_score(where):
    game = Espinas(PLAYERS, mode="easy", seed=1, archive=where)
    game.tell("ana", location="Window", key_terms="doll; wire", secondary_terms="burnt", hands=np.int64(3))
    while game.stage == "exploration":
        game.tell("Chloé", location="Attic")
    assert (game.turn, game.draw("01:00")) == ("Ana", "01:00")
    assert all(game.recall("Ana", location="window", event="a burnt doll on a wire").values())
    game.give("Ana", "Bruno", 2)
    game.draw()
    assert game.look() == "Attic"
    assert game.recall("Ana") == {"location": None, "protagonist": False, "event": None}
    game.verify(location=True, event=True)
    game.retry()
    game.take_thorn()
    game.strike(["Bruno", "Chloé"])
    game.cancel_death("Bruno", payer="Ana")
    game.accept_death("Chloé")
    assert game.truces == {"Ana": 1, "Bruno": 0}
    while game.stage == "draw":
        game.draw()
        game.recall("Chloé")
        game.verify(location=True, event=True, truces=0)
    game.finish()
    assert (game.result, game.score) == ("won", 60 - 5 - 5)
    assert Archive().plays()["id"].tolist() == ([game.id] if where else [])
    game.undo()
    assert (game.stage, game.score, len(Archive().plays())) == ("finish", None, 0)


def test_a_seance_is_one_move_and_a_refused_one_changes_nothing(where, store):
    game = Spirit(PLAYERS, spirit="Bruno", archive=where)
    with pytest.raises(VeladaError):
        game.reveal(right_card=True, level=2, fulfilled=20, forgotten=0)
    with pytest.raises(VeladaError, match="nothing to undo"):
        game.undo()
    game.reveal(right_card=True, level=3, fulfilled=6, forgotten=3)
    assert (game.result, game.listening) == ("won", 3)
    game.undo()
    game.reveal(right_card=True, level=3, listening=2, unusual=True)
    assert (game.result, game.listening) == ("lost", 2)
    assert doctor.examine(store) == (1 if where else 0, [])


def test_a_saved_game_is_the_dashboards_too_and_catches_up_with_it(store):
    game = Espinas(PLAYERS, archive=Archive())
    game.tell("Ana", note="Fog")
    assert [found.id for found in lobby.unfinished(store)] == [game.id]
    with pytest.raises(VeladaError, match="stays hidden"):
        Archive().story(game.id)
    log.undo(store, ESPINAS, game.id, 2)
    with pytest.raises(VeladaError, match="already moved on"):
        game.tell("Bruno")
    game.tell("Ana", note="Mist")
    game.abandon()
    assert "Mist" in Archive().story(game.id)


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: Espinas("Tom"), "list of names"),
        (lambda: Espinas(["Ana", "Bruno"]), "three to six players, not 2"),
        (lambda: Espinas(PLAYERS, mode="hard"), "normal, easy"),
        (lambda: Espinas(PLAYERS).tell("Maya"), "Ana, Bruno, Chloé"),
        (lambda: Espinas(PLAYERS).tell("Bruno"), "Nieves"),
        (lambda: Espinas(PLAYERS).tell("Ana", hands=1.5), "whole number"),
        (lambda: Espinas(PLAYERS).finish(), "cannot be done at this point"),
        (lambda: Spirit(PLAYERS, spirit="Ana").reveal(right_card=True, level=1, fulfilled=3), "or listening"),
        (lambda: Archive().figure("score"), "recall_by_time, recall_by_player"),
        (lambda: Archive().figure("scores", since="14/3/26"), "2026-03-14"),
        (lambda: Archive().figure("scores", since="2026-03-14", until="2026-03-01"), "after the second"),
        (lambda: Archive().story("nothing"), "not here"),
        (lambda: api.check("a", "b", lang="de"), "en, es, fr"),
    ],
)
def test_a_refusal_says_why(call, says):
    with pytest.raises(VeladaError, match=says):
        call()


def test_simulated_games_never_join_real_ones(store):
    result(store, 10)
    with pytest.raises(VeladaError, match="real games"):
        Archive().simulate(3)


def test_the_manuals_examples_run(capsys):
    for example in re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL):
        exec(example, {})
    assert capsys.readouterr().out.split() == re.findall(r"^print.*# (\w+)$", MANUAL, re.MULTILINE)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_picking_any_listed_action_plays_either_game_to_its_end(seed):
    rng = Random(seed)
    nights = [Espinas(PLAYERS, mode="easy", seed=seed, deck=deck) for deck in (None, "starter-es")]
    for game in (*nights, *(Spirit(PLAYERS, spirit="Ana", seed=seed, deck=d) for d in (None, "spirit-fr"))):
        while options := game.actions():
            assert not {"abandon", "contest", "adjust_truces"} & {option.name for option in options}
            game.do(rng.choice(options))
            assert "Chloé" in game._repr_html_()
        assert game.result in ("won", "lost")


def test_an_action_takes_what_was_typed_and_is_refused_once_it_is_no_longer_listed(where):
    game = Espinas(PLAYERS, mode="easy", archive=where)
    first = game.actions()[0]
    assert (first.name, first.details) == ("tell_scene", {"narrator": "Ana"})
    with pytest.raises(VeladaError, match="takes no “colour”"):
        game.do(first, colour="black")
    with pytest.raises(VeladaError, match="not an action"):
        game.do(0)
    for _ in range(7):
        game.do(first, location="Attic", key_terms="metal punch", hands=2)
    with pytest.raises(VeladaError, match="cannot be done at this point"):
        game.do(first)
    game.do(game.actions()[0])
    game.do(game.actions()[0], location="the attic", event="a metallic punch")
    assert game.truces == {"Ana": 0, "Bruno": 2, "Chloé": 0}
