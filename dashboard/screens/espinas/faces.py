"""Cards and verdicts as they look on the table."""

import re

from markupsafe import Markup

from dashboard.shell.i18n import t
from engine.espinas.cards import Card, join_terms
from engine.espinas.state import DETAILS
from engine.espinas.view import RegressionView, View

_CARD = Markup('<article class="card {colour}"><p class="kind">{kind}</p>{body}</article>')


def cards(*shown: Card, secret: bool = False) -> Markup:
    return Markup('<div class="cards {}">{}</div>').format(
        "secret" if secret else "", Markup().join(map(_card, shown))
    )


def verdicts(table: View, regression: RegressionView) -> Markup:
    """What was said of each detail, and yes or no. Nothing more."""
    statement = regression.statement
    assert statement is not None
    said = (statement.location, table.seats[statement.protagonist].name, statement.event)
    line = Markup('<li class="{0}" data-detail="{1}"><span>{2}</span><q>{3}</q><b>{4}</b></li>')
    lines = []
    for detail, words in zip(DETAILS, said, strict=True):
        answer = {True: "yes", False: "no", None: "pending"}[regression.answers[detail]]
        shown = "?" if answer == "pending" else t(f"common.{answer}")
        lines.append(
            line.format(answer, detail, t(f"espinas.detail.{detail}"), words or t("espinas.aloud"), shown)
        )
    return Markup('<ul class="verdicts" aria-live="polite">{}</ul>').format(Markup().join(lines))


def _card(card: Card) -> Markup:
    body = Markup("<h2>{}</h2>").format(card.title) if card.title else Markup()
    if card.text:
        body += Markup("<p>{}</p>").format(_marked(card, card.text))
    # Terms that the text does not spell out, as on a card that was typed by its terms alone.
    if loose := [
        term for term in (*card.key_terms, *card.secondary_terms) if term.lower() not in card.text.lower()
    ]:
        body += Markup("<p>{}</p>").format(_marked(card, join_terms(loose)))
    if not body:
        body = Markup('<p class="quiet">{}</p>').format(t("espinas.card.untyped"))
    if card.hands:
        hands = Markup('<p class="hands" role="img" aria-label="{}">{}</p>')
        body += hands.format(t("espinas.card.hands", n=card.hands), Markup("<i></i>") * card.hands)
    return _CARD.format(colour=f"{card.colour} {card.kind}", kind=t(f"espinas.card.{card.kind}"), body=body)


def _marked(card: Card, text: str) -> Markup:
    """Key terms yellow and underlined, secondary terms yellow, as on a real card."""
    styles = {term.lower(): "secondary" for term in card.secondary_terms}
    styles |= {term.lower(): "key" for term in card.key_terms}
    if not styles:
        return Markup.escape(text)
    terms = "|".join(map(re.escape, sorted(styles, key=len, reverse=True)))
    parts = re.split(rf"((?<!\w)(?:{terms}))", text, flags=re.IGNORECASE)
    mark = Markup('<mark class="{}">{}</mark>')
    return Markup().join(
        mark.format(styles.get(part.lower(), "key"), part) if index % 2 else part
        for index, part in enumerate(parts)
    )
