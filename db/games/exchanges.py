"""The Exchanges of an ended séance, as the archive keeps them."""

from itertools import zip_longest

from db.sqlite.tables import ExchangeRow
from engine.spirit.facts import LogEntry
from engine.spirit.state import Exchange, Game


def exchange_rows(game: Game) -> list[ExchangeRow]:
    """Those played to their end or written down. On who asked, the log has the last word."""
    pairs = zip_longest(game.past, game.log)
    return [
        _row(n, played or Exchange(), logged or LogEntry()) for n, (played, logged) in enumerate(pairs, 1)
    ]


def _row(number: int, played: Exchange, logged: LogEntry) -> ExchangeRow:
    return ExchangeRow(
        number=number,
        medium=played.medium if logged.medium is None else logged.medium,
        refused=played.refused,
        fulfilled=played.piles.fulfilled if played.piles else None,
        forgotten=played.piles.forgotten if played.piles else None,
        question=logged.question,
        answer=logged.answer,
    )
