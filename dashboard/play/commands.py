"""The commands and panels that every game has: inviting phones, playing again, and deleting the game."""

from collections.abc import Callable
from functools import partial
from typing import Any

from dashboard.play.guest_list import Invitation
from dashboard.play.invitations import Invitations, invitations_in
from dashboard.play.spec import Command, Done, Notice, Panel, ScreenContext
from dashboard.shell import network
from dashboard.shell.i18n import t
from db.games import lobby, log
from db.sqlite.store import Store
from engine.errors import VeladaError

INVITATION: Panel[Any] = Panel("phones", lambda _: ("", *network.names()), owner_only=True)


def delete(ctx: ScreenContext[Any], address: str = "/") -> Done:
    if list(ctx.panel) != ["delete"]:  # That panel asks first.
        raise VeladaError("not_now")
    log.delete(ctx.store, ctx.id)
    return Done(Notice(t("common.deleted"), "done"), address)


def play_again(begin: Callable[[Store, Any], str]) -> Command[Any]:
    """A guest's shared screen has no setup page, so it begins a game that is set up like the last."""

    def run(ctx: ScreenContext[Any], _: str) -> Done:
        if ctx.viewer is not None or not ctx.view.face_up:
            raise VeladaError("not_now")
        game = _invitations(ctx).begin_next(ctx.store, ctx.id, partial(begin, ctx.store, ctx.view.face_up))
        return Done(address=f"/game?id={game}")

    return Command("again", run, guests=True)


def _invitations(ctx: ScreenContext[Any]) -> Invitations:
    return invitations_in(ctx.store.folder)


def _invite(ctx: ScreenContext[Any], _: str) -> Done:
    _invitations(ctx).open(ctx.store, ctx.id)
    return Done(panel=INVITATION.name)


def _staying(
    name: str, change: Callable[[ScreenContext[Any], str], None], guests: bool = False
) -> Command[Any]:
    """A command that leaves the screen as it is."""

    def run(ctx: ScreenContext[Any], subject: str) -> Done:
        change(ctx, subject)
        return Done(panel="/".join(ctx.panel))

    return Command(name, run, guests, any_time=True)


def _on_guest_list(
    name: str, change: Callable[[Invitation, str, ScreenContext[Any]], None], guests: bool = False
) -> Command[Any]:
    def run(ctx: ScreenContext[Any], subject: str) -> None:
        with _invitations(ctx).changing(ctx.id) as invitation:
            change(invitation, subject, ctx)

    return _staying(name, run, guests)


def _let_in(invitation: Invitation, number: str, ctx: ScreenContext[Any]) -> None:
    invitation.let_in(number, lobby.heading(ctx.store, invitation.game).players)


def _show_table(invitation: Invitation, answer: str, ctx: ScreenContext[Any]) -> None:
    if ctx.viewer is None or not (device := invitation.seated(ctx.id).get(ctx.viewer)):
        raise VeladaError("not_now")
    invitation.phones[device].remote = answer == "yes"


INVITING: tuple[Command[Any], ...] = (
    Command("invite", _invite, any_time=True),
    _staying("bring", lambda ctx, earlier: _invitations(ctx).bring(ctx.store, earlier, ctx.id)),
    _staying("renew", lambda ctx, _: _invitations(ctx).renew(ctx.id)),
    _staying("uninvite", lambda ctx, _: _invitations(ctx).close(ctx.id)),
    _on_guest_list("free", lambda invitation, seat, _: invitation.free(seat)),
    _on_guest_list("let_in", _let_in),
    _on_guest_list("turn_away", lambda invitation, number, _: invitation.turn_away(number)),
    _on_guest_list("show_table", _show_table, guests=True),
)
