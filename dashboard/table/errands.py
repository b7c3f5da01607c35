"""What both games do at the table besides their moves."""

from typing import Any

from dashboard.shell.i18n import t
from dashboard.table.host import Done, Notice, Sight
from db.games import log
from engine.errors import VeladaError


def delete(sight: Sight[Any], address: str = "/") -> Done:
    if list(sight.panel) != ["delete"]:  # which asks first
        raise VeladaError("not_now")
    log.delete(sight.store, sight.id)
    return Done(Notice(t("common.deleted"), "done"), address)
