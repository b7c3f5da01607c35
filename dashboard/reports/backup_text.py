"""An automatic backup in words, for the commands and the page."""

from datetime import tzinfo

from dashboard.shell.i18n import catalogue, long_date, t
from db.games.repair import Repaired
from db.sqlite import backup
from db.sqlite.backup import Backup
from db.sqlite.folder import BACKUPS


def when(made: Backup, zone: tzinfo | None = None) -> str:
    """Its moment, what it came before and, for a copy in the second folder, where it is."""
    moment, occasion = made.made.astimezone(zone), f"data.occasion.{made.occasion}"
    occasion = t(occasion if occasion in catalogue("en") else "data.occasion.other")
    said, place = f"{long_date(moment.date())}, {moment:%H:%M:%S} ({occasion})", made.path.parent.name
    return said if place == BACKUPS else t("data.second.copy", backup=said, computer=place)


def holdings(held: backup.Holdings | None) -> str:
    if held is None:
        return t("data.holds.unreadable")
    parts = [t("data.holds.games", n=held.games)]
    parts += [t("data.holds.unfinished", n=held.unfinished)] if held.unfinished else []
    parts += [t("data.holds.last", day=long_date(held.last_day))] if held.last_day else []
    parts += [t("data.holds.decks", n=held.decks)] if held.decks else []
    return ", ".join(parts)


def offer(latest: Backup, zone: tzinfo | None = None) -> list[str]:
    held = holdings(backup.holdings(latest.path))
    lines = [t("data.latest_good", backup=when(latest, zone), holds=held)]
    backups = backup.found_in(latest.path.parent)
    if newer := backups.index(latest) if latest in backups else 0:
        lines.append(t("data.passed_over", n=newer))
    return lines


def repaired(done: Repaired) -> list[str]:
    lines = [t("data.repaired", n=done.games)] if done.games else [] if done.left else [t("data.mended")]
    lines += [t("data.repaired_older")] if done.older else []
    return lines + ([t("data.unmended")] if done.left else [])
