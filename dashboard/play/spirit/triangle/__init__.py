"""The Triangle: on paper, from phones, and on a tablet."""

from dataclasses import asdict

from dashboard.shell.addresses import PAPERS, PRINTED_TABLE
from dashboard.shell.i18n import language, t
from engine.spirit.view import View


def replays(seen: View) -> list[int]:
    exchanges = seen.face_up.exchanges if seen.face_up else ()
    return [number for number, exchange in enumerate(exchanges) if exchange.trace]


def _printed_tables() -> dict[str, str]:
    return {t(f"triangle.{paper}"): f"{PRINTED_TABLE}?lang={language()}&paper={paper}" for paper in PAPERS}


HELPERS = {"replays": replays, "printed_tables": _printed_tables, "as_data": asdict}
