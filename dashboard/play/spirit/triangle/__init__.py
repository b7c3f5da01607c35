"""The Triangle: on paper, from phones, and on a tablet."""

from dataclasses import asdict

from dashboard.play.invitations import invitations_in
from dashboard.play.spec import ScreenContext
from dashboard.shell.addresses import PAPERS, PRINTED_TABLE
from dashboard.shell.i18n import language, t
from engine.spirit.board import MARKS
from engine.spirit.facts import Way
from engine.spirit.view import View


def replays(seen: View) -> list[int]:
    exchanges = seen.face_up.exchanges if seen.face_up else ()
    return [number for number, exchange in enumerate(exchanges) if exchange.trace]


def way_now(ctx: ScreenContext[View]) -> Way:
    """Until the table chooses, it is phones if at most one player lacks one, or if someone is far away."""
    seen, invitation = ctx.view, invitations_in(ctx.store.folder).of_game(ctx.id)
    far = invitation and any(phone.remote and ctx.id in phone.seats for phone in invitation.phones.values())
    without = {seen.spirit, *seen.present} - ctx.phones
    coming = seen.stage in ("ghost", "floor", "question", "ready") and not seen.way_chosen
    return "phones" if coming and (far or len(without) <= 1) else seen.way


def _mark_names(seen: View) -> dict[str, str]:
    if seen.stage == "choice":
        return {str(n): t("seance.choice.look", n=n + 1, ghost=face.title) for n, face in enumerate(seen.six)}
    return {mark: t(f"triangle.sign.{mark}") for mark in MARKS if not mark.isupper()}


def _printed_tables() -> dict[str, str]:
    return {t(f"triangle.{paper}"): f"{PRINTED_TABLE}?lang={language()}&paper={paper}" for paper in PAPERS}


HELPERS = {
    "replays": replays,
    "way_now": way_now,
    "mark_names": _mark_names,
    "printed_tables": _printed_tables,
    "as_data": asdict,
}
