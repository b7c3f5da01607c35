"""The commands and panels that every game has: inviting phones, and deleting the game."""

from collections.abc import Callable
from typing import Any

from dashboard.play.invitations import Invitations, invitations_in
from dashboard.play.spec import Command, Done, Notice, Panel, ScreenContext
from dashboard.shell import network
from dashboard.shell.i18n import t
from db.games import log
from engine.errors import VeladaError

INVITATION: Panel[Any] = Panel("phones", lambda _: ("", *network.names()), owner_only=True)


def delete(ctx: ScreenContext[Any], address: str = "/") -> Done:
    if list(ctx.panel) != ["delete"]:  # That panel asks first.
        raise VeladaError("not_now")
    log.delete(ctx.store, ctx.id)
    return Done(Notice(t("common.deleted"), "done"), address)


def _invite(ctx: ScreenContext[Any], _: str) -> Done:
    invitations_in(ctx.store.folder).open(ctx.store, ctx.id)
    return Done(panel=INVITATION.name)


def _on_invitation(name: str, change: Callable[[Invitations, str], None]) -> Command[Any]:
    def run(ctx: ScreenContext[Any], subject: str) -> Done:
        change(invitations_in(ctx.store.folder), subject)
        return Done(panel="/".join(ctx.panel))

    return Command(name, run, any_time=True)


INVITING: tuple[Command[Any], ...] = (
    Command("invite", _invite, any_time=True),
    _on_invitation("renew", lambda invitations, _: invitations.renew()),
    _on_invitation("uninvite", lambda invitations, _: invitations.close()),
    _on_invitation("free", Invitations.free),
    _on_invitation("let_in", Invitations.let_in),
    _on_invitation("turn_away", Invitations.turn_away),
)
