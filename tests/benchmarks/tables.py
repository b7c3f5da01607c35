"""A tap at one table while three more are playing, beside the same tap with none."""

import json
import time
from contextlib import ExitStack, contextmanager, suppress
from itertools import cycle, islice
from random import Random
from statistics import median
from threading import Event, Thread

from websockets.sync.client import connect

from db.games import log
from db.games.espinas import ESPINAS
from db.sqlite.store import Store
from engine.espinas.exploration import tell_scene
from tests.benchmarks.speed import espinas_taps, ratio, timed
from tests.browser.harness import DOUBLE_TAP, Server
from tests.browser.phones.sockets import answer, connection, scanned
from tests.db.evenings import play
from tests.engine.espinas.night import PLAYERS, opening

OTHERS, SECONDS_A_MOVE, TAPS, BLOCK = 3, 1, 46, 10


@contextmanager
def busy_table(server, playing, seed):
    """A shared screen and four phones, with no browser. It undoes and redoes while `playing` is set."""
    store, stop = Store(server.folder), Event()
    play(store, game := log.start(store, ESPINAS, opening()), tell_scene, narrator=0)
    with ExitStack() as sockets:
        table = sockets.enter_context(
            connect(f"ws://127.0.0.1:{server.port}/velada/live", proxy=None, max_queue=None)
        )
        page = answer(table, game=game, kind="command", name="invite")
        link = page.html.partition("data-invite")[2].split('"')[1]
        phones = [sockets.enter_context(connection(link, scanned(link))) for _ in range(4)]
        for phone, name in zip(phones, PLAYERS, strict=False):
            answer(phone, kind="command", name=f"sit/{name}")

        def run(page):
            rng, kinds = Random(seed), cycle(("undo", "redo"))
            while not stop.wait(rng.uniform(0, 2 * SECONDS_A_MOVE)):
                if playing.is_set():
                    shown = {"version": page.root["data-version"], "phase_id": page.root["data-phase-id"]}
                    page = answer(table, game=game, kind=next(kinds), **shown)
                    assert "notice refused" not in page.html
                for phone in phones:
                    phone.send(json.dumps({"watch": None, "awake": True}))
                    with suppress(TimeoutError):
                        while phone.recv(0):
                            continue

        (thread := Thread(target=run, args=(page,))).start()
        yield
        assert thread.is_alive()
        stop.set()
        thread.join()


def four_tables(browser, scratch):
    playing, alone, together = Event(), [], []
    with (
        Server(scratch / "one-table") as quiet,
        Server(scratch / "four-tables") as club,
        ExitStack() as others,
    ):
        for seed in range(OTHERS):
            others.enter_context(busy_table(club, playing, seed))
        screens = [timed(browser, server) for server in (quiet, club)]
        one, four = (islice(map(_unhurried, espinas_taps(screen)), TAPS) for screen in screens)
        while block := list(islice(one, BLOCK)):
            alone += block
            playing.set()
            together += islice(four, BLOCK)
            playing.clear()
            time.sleep(0.5)
        for screen in screens:
            screen.context.close()
    yield ratio(
        f"A tap with four busy tables, median of {len(together)}", median(together), median(alone), "one", 1.5
    )


def _unhurried(elapsed):
    time.sleep(DOUBLE_TAP)  # A quicker tap on the same spot would be dropped.
    return elapsed
