"""The recordings of a night, as its screens see them. Only the owner's screens record or play them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple
from urllib.parse import urlencode

from dashboard.play import hub, recorders
from dashboard.play.spec import Command, Done, Notice, Panel, ScreenContext
from dashboard.shell.addresses import VOICE_FILE, VOICE_TAKE
from dashboard.shell.i18n import language, t
from db.sqlite import recordings
from db.sqlite.recordings import Take
from db.sqlite.store import Store
from engine.errors import VeladaError
from engine.espinas.view import View

MINUTES = 10  # after which the recording of a Scene stops


def may_hear(view: View, take: Take) -> bool:
    return view.face_up is not None or (view.marks.get(take.time) == "seen" and not take.unsure)


class Telling(NamedTuple):
    time: str
    recorded: bool
    sources: list[str]  # the address of each take that may be heard
    narrator: str = ""
    place: str = ""
    note: str = ""


def tellings(
    store: Store, game_id: str, view: View, source: Callable[[Take], str] | None = None
) -> list[Telling]:
    """One for each Time, or none if nothing was recorded. `source` gives a take's address."""
    takes, source = recordings.takes(store.folder, game_id), source or partial(_address, game_id)
    scenes = dict(zip(view.marks, view.face_up.scenes, strict=False)) if view.face_up else {}

    def telling(time: str) -> Telling:
        own, scene = [take for take in takes if take.time == time], scenes.get(time)
        about = (view.seats[scene.narrator].full_name, scene.location.title, scene.note) if scene else ()
        return Telling(time, bool(own), [source(take) for take in own if may_hear(view, take)], *about)

    return [telling(time) for time in view.marks] if takes else []


def any_in(store: Store, game_id: str) -> bool:
    return bool(recordings.takes(store.folder, game_id))


def download(game_id: str) -> str:
    return f"{VOICE_FILE}?{urlencode({'id': game_id, 'lang': language()})}"


def _address(game_id: str, take: Take) -> str:
    return f"{VOICE_TAKE}?{urlencode({'id': game_id, 'name': take.name})}"


def _stop(ctx: ScreenContext[View], _: str) -> Done:
    recorders.stop(ctx.id)
    return Done(panel="/".join(ctx.panel))


def _delete(ctx: ScreenContext[View], time: str) -> Done:
    if list(ctx.panel) != [PANEL.name, time]:  # That panel asks first.
        raise VeladaError("not_now")
    recordings.delete(ctx.store.folder, ctx.id, time)
    hub.presence_changed()  # No step was taken, so the other screens would not look again.
    return Done(Notice(t("voices.deleted", time=time), "done"), panel=PANEL.name)


PANEL: Panel[View] = Panel("voices", lambda seen: ("", *seen.marks), owner_only=True)
COMMANDS = (Command("stop_recording", _stop, any_time=True), Command("delete_recording", _delete))
