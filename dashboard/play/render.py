"""What one viewer may see of a saved game, as HTML."""

from functools import cache, partial
from typing import Any

from dashboard.play import hub, templates
from dashboard.play.commands import INVITATION
from dashboard.play.drafts import DRAFT_COMMANDS, Drafts
from dashboard.play.invitations import invitations_in
from dashboard.play.permissions import Role
from dashboard.play.protocol import Form, Request
from dashboard.play.roster import roster_of
from dashboard.play.spec import GameUI, Panel, ScreenContext
from db.games import lobby
from db.games.log import Saved
from db.sqlite.store import Store


def context(
    store: Store, ui: GameUI[Any], role: Role, saved: Saved[Any], request: Request
) -> ScreenContext[Any]:
    """The request's panel and form are left out if the game has moved past them."""
    view, panel, address = ui.view(saved.state, role.seat, ""), ui.panel(request.panel), request.panel
    if not (panel and _still_open(panel, role, saved, request) and role.may_open(ui, view, address)) or (
        panel is INVITATION and not roster_of(store, saved.id, (), ())
    ):
        address = ""
    elif panel.secret:
        view = ui.view(saved.state, role.seat, address)
    actions = cache(partial(ui.actions, saved.state, role.seat))
    form = request.form if request.phase_id == saved.phase_id else Form()
    parts, phones = address.split("/") if address else (), hub.phones(saved.id)
    return ScreenContext(
        store, saved.id, saved.day, view, actions, parts, form, role.seat, role.guest, phones
    )


def _still_open(panel: Panel[Any], role: Role, saved: Saved[Any], request: Request) -> bool:
    if panel.lasts == "step":
        return request.version == saved.version
    from_a_link = not request.version and not panel.secret
    return request.phase_id == saved.phase_id or _outlasts_phase(panel, role) or from_a_link


def _outlasts_phase(panel: Panel[Any] | None, role: Role) -> bool:
    return panel is not None and panel.lasts == "game" and role.seat is not None


def next_game(store: Store, saved: Saved[Any]) -> str:
    """The address of the game that this table began after this one ended, if any."""
    invitations = invitations_in(store.folder)
    if not saved.state.result:
        return ""
    if invitation := invitations.of_game(saved.id):
        games = [invitation.game] if invitation.game != saved.id else []
    else:
        games = lobby.successors(store, saved.id, saved.state.players)
        games = [game for game in games if not invitations.of_game(game)]
    return f"/game?id={games[0]}" if games else ""


def earlier_games(store: Store, role: Role, game_id: str) -> dict[str, tuple[int, str]]:
    """By address, the number and type of each of the table's games that a guest may go back to."""
    invitation = invitations_in(store.folder).of_game(game_id)
    if not (invitation and role.guest):
        return {}
    own = set(invitation.games_of(role.device)) - {game_id, invitation.game}
    games = enumerate(invitation.games.items(), 1)
    return {f"/game?id={game}": (number, kind) for number, (game, kind) in games if game in own}


def render(
    ui: GameUI[Any], role: Role, saved: Saved[Any], ctx: ScreenContext[Any], drafts: Drafts, **more: object
) -> str:
    panel, following = ui.panel("/".join(ctx.panel)), next_game(ctx.store, saved)
    earlier = earlier_games(ctx.store, role, saved.id)

    def may(kind: str, name: str) -> bool:
        """Whether this screen may send such a request. A button that would be refused is not drawn."""
        if not (role.guest and name):
            return True
        if kind == "show":
            return role.may_open(ui, ctx.view, name)
        return (
            name in (following, *earlier)
            if kind == "go"
            else name in DRAFT_COMMANDS or role.may_run(ui, name)
        )

    def is_secret(address: str) -> bool:
        return (opened := ui.panel(address)) is not None and opened.secret

    kind = ui.game_type.name
    template = (
        "phones.html" if panel is INVITATION else f"{kind}/{'game' if role.seat is None else 'seat'}.html"
    )
    with templates.for_screen(may=may, is_secret=is_secret, drafts=drafts):
        return templates.TEMPLATES.get_template(template).render(
            **{
                name: getattr(ctx, name)
                for name in ("view", "panel", "can", "offered", "viewer", "guest", "phones")
            },
            **ui.helpers,
            **more,
            ctx=ctx,
            kind=kind,
            remote=role.remote,
            players=saved.state.players,
            roster=roster_of(ctx.store, saved.id, saved.state.players, ctx.phones),
            next=following,
            earlier=earlier,
            awaited_here=bool(panel) and role.seat is not None and ui.awaits(saved.state, role.seat),
            step=saved.step,
            version=saved.version,
            phase_id=saved.phase_id,
            place=saved.phase_id
            + (panel.name if panel else ""),  # When it changes, the browser starts afresh.
            secret=panel is not None and panel.secret,
            lasts=_outlasts_phase(panel, role),
            ended=bool(saved.state.result),
            undo=role.undo(ui, saved),
            redo=role.redo(saved),
            undone=bool(saved.redo),
            preview=panel.preview(saved.state, ctx) if panel and panel.preview else None,
        )
