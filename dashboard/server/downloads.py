"""A story or the Divination Table as a file, written when it is asked for."""

import re

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from dashboard.play.spirit.triangle.paper import divination_table
from dashboard.shell import i18n, ui
from dashboard.shell.addresses import PAPERS
from dashboard.stories import chronicle, ended
from dashboard.stories.html import standalone
from dashboard.stories.markdown import markdown
from dashboard.stories.picture import png
from db.archive import plays
from db.games import journeys
from engine.errors import VeladaError
from engine.text import fold

FORMATS = {"html": ("text/html", standalone), "md": ("text/markdown", markdown)}


def story(request: Request) -> Response:
    asked, suffix = request.query_params, request.url.path.rpartition(".")[2]
    with i18n.speaking(i18n.supported(asked.get("lang")) or "en"):
        try:
            name, mime, content = _file(suffix, asked.get("id", ""), asked.get("journey", ""))
        except VeladaError as error:
            return PlainTextResponse(i18n.explain(error), 404)
    headers = {"Content-Disposition": f'attachment; filename="{name}.{suffix}"', "Cache-Control": "no-store"}
    return Response(content, headers=headers, media_type=mime)


def _file(suffix: str, game_id: str, journey: str) -> tuple[str, str, str | bytes]:
    if journey and suffix in FORMATS:
        words = re.findall("[a-z0-9]+", fold(journeys.load(ui.store(), journey).name))
        name, tale = "-".join(["spirit", *words]), chronicle.chronicle(ui.store(), journey)
    else:
        play = plays.play(ui.store(), game_id)
        name = f"{play.game}-{play.date}"
        if suffix == "png":
            return name, "image/png", png(ui.store(), game_id)
        tale = ended.tale(ui.store(), game_id)
    mime, write = FORMATS[suffix]
    return name, mime, write(tale)


def printed_table(request: Request) -> Response:
    lang = i18n.supported(request.query_params.get("lang")) or "en"
    if (paper := request.query_params.get("paper", "a4")) not in PAPERS:
        with i18n.speaking(lang):
            return PlainTextResponse(i18n.t("error.unknown_paper"), 400)
    headers = {"Content-Disposition": f'attachment; filename="spirit-table-{paper}.pdf"'}
    return Response(divination_table(lang, paper), headers=headers, media_type="application/pdf")
