"""A story as a file, written when it is asked for."""

import re

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from dashboard.shell import i18n, ui
from dashboard.stories import chronicle, ended
from dashboard.stories.html import standalone
from dashboard.stories.markdown import markdown
from db.archive import plays
from db.games import journeys
from engine.errors import VeladaError
from engine.text import fold

FORMATS = {"html": ("text/html", standalone), "md": ("text/markdown", markdown)}


def story(request: Request) -> Response:
    asked, suffix = request.query_params, request.url.path.rpartition(".")[2]
    mime, write = FORMATS[suffix]
    with i18n.speaking(i18n.supported(asked.get("lang")) or "en"):
        try:
            if journey := asked.get("journey"):
                words = re.findall("[a-z0-9]+", fold(journeys.load(ui.store(), journey).name))
                name, tale = "-".join(["spirit", *words]), chronicle.chronicle(ui.store(), journey)
            else:
                play = plays.play(ui.store(), asked.get("id", ""))
                name, tale = f"{play.game}-{play.date}", ended.tale(ui.store(), play.id)
        except VeladaError as error:
            return PlainTextResponse(i18n.explain(error), 404)
        headers = {
            "Content-Disposition": f'attachment; filename="{name}.{suffix}"',
            "Cache-Control": "no-store",
        }
        return Response(write(tale), headers=headers, media_type=mime)
