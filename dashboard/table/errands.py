"""What both games do at the table besides their moves."""

import threading
from functools import cache
from typing import Any

from dashboard.shell.i18n import t
from dashboard.table.host import Done, Notice, Sight
from db.games import log
from engine import words
from engine.errors import VeladaError


def delete(sight: Sight[Any], address: str = "/") -> Done:
    if list(sight.panel) != ["delete"]:  # which asks first
        raise VeladaError("not_now")
    log.delete(sight.store, sight.id)
    return Done(Notice(t("common.deleted"), "done"), address)


@cache
def load_lexicon(lang: str) -> str:
    """While the table talks, so that the first check does not wait for it."""
    threading.Thread(target=words.prepare, args=(lang,), daemon=True).start()
    return ""
