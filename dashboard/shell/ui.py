"""Small pieces that every screen uses. All of them show text exactly as it was typed."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta, timezone
from functools import cache
from typing import Any, TypeVar
from zlib import crc32

import streamlit as st
from markupsafe import Markup
from streamlit.delta_generator import DeltaGenerator

from dashboard.shell.i18n import explain, t
from db.sqlite.store import Store
from engine.errors import VeladaError

T = TypeVar("T")
NOTICE, SAVED = "notice", "saved-forms"


@cache
def store() -> Store:
    return Store()


def literal(text: str) -> str:
    """A label that Markdown leaves alone. Only a code span does that; the styles make it look like text."""
    # Streamlit rewrites ":material/" even inside code, so an invisible joiner breaks it up.
    text = " ".join(text.splitlines()).replace(":material/", ":\u2060material/")
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {text} {fence}"


def html(markup: Markup) -> None:
    """Takes Markup only, whose `format` and `join` escape whatever they are given."""
    st.html(str(markup))


def component(name: str) -> Any:
    """A function of static/js/streamlit_pages.js, which shares its modules with the page."""
    # On one line, Streamlit would take the source for a path.
    source = f'export {{ {name} as default }}\nfrom "velada/streamlit_pages.js";'
    return st.components.v2.component(name, js=source, isolate_styles=False)


def heading(text: str, lead: str = "", level: int = 1) -> None:
    title = Markup('<h{0} class="heading" tabindex="-1">{1}</h{0}>').format(level, text)
    html(title + (Markup('<p class="lead">{}</p>').format(lead) if lead else ""))


def say(text: str, style: str = "plain") -> None:
    """A paragraph: plain, quiet, ritual or warning."""
    html(Markup('<p class="say {}">{}</p>').format(style, text))


def checklist(title: str, points: Iterable[str], tag: str = "ul") -> None:
    items = Markup().join(Markup("<li>{}</li>").format(point) for point in points)
    html(
        Markup('<section class="sheet"><h2>{0}</h2><{1} class="checklist">{2}</{1}></section>').format(
            title, tag, items
        )
    )


def row(key: str | None = None) -> DeltaGenerator:
    """Things side by side, wrapping on a narrow screen."""
    return st.container(horizontal=True, key=key, vertical_alignment="bottom")


def button(label: str, key: str, *, primary: bool = False, submit: bool = False, **options: Any) -> bool:
    """A button, or with `submit` one of a form's. Other options are Streamlit's."""
    draw = st.form_submit_button if submit else st.button
    options.setdefault("type", "primary" if primary else "secondary")
    options.setdefault("wrap", True)  # a label is never cut short, and Streamlit need not measure it
    return bool(draw(literal(label), key=key, **options))


def form(key: str) -> DeltaGenerator:
    """Typing in a form causes no rerun, and reaches the server only with the tap that uses it."""
    return st.form(key, border=False, enter_to_submit=False)


def kept(scope: str) -> DeltaGenerator:
    """The browser keeps what is typed in here, even through a closed tab, until `saved`."""
    return st.container(key=f"kept-{_plain(scope)}")


def restore(texts: Mapping[str, str | int | None]) -> None:
    """Fill boxes with what the browser kept. It names a box by the class that Streamlit made of its key."""
    for key in map(str, st.session_state):
        # The browser counts in UTF-16, so an emoji becomes two dashes.
        name = re.sub("[^a-zA-Z0-9_-]", lambda odd: "--" if ord(odd[0]) > 0xFFFF else "-", key.strip())
        if name in texts:
            st.session_state[key] = texts[name]


def saved(scope: str) -> None:
    """What was typed there is stored now, or was given up on purpose."""
    st.session_state.setdefault(SAVED, []).append(_plain(scope))


def _plain(scope: str) -> str:
    """Streamlit makes a class of a key by dropping all but plain letters, and two scopes could become one."""
    return f"{crc32(scope.encode()):x}"


def select(label: str, options: Mapping[T, str], key: str, **more: Any) -> Any:
    """A list to choose from. It cannot be typed in, where Streamlit would answer in English."""
    return st.selectbox(
        label, list(options), format_func=options.__getitem__, key=key, filter_mode=None, **more
    )


def field(label: str, key: str, value: str = "", **options: Any) -> str:
    """A text box that the browser forgets. Limits are the engine's, whose refusal keeps the text."""
    return str(st.text_input(label, value, key=key, autocomplete="off", **options))


def choice(label: str, options: Mapping[T, str], key: str, default: T | None = None, **more: Any) -> Any:
    """Pills, from each value to its text. With a default, one is always chosen."""
    more.setdefault("required", default is not None and "selection_mode" not in more)
    shown = {value: literal(text) for value, text in options.items()}
    return st.pills(
        label, list(options), default=default, format_func=shown.__getitem__, key=key, wrap=True, **more
    )


def confirmed(label: str, question: str, key: str) -> bool:
    """A button that asks before it does something grave. True on the run in which the table says yes."""
    asking = f"asking-{key}"
    if not st.session_state.get(asking):
        button(label, key, on_click=st.session_state.update, args=({asking: True},))
        return False
    with st.container():
        say(question, "warning")
        with row():
            yes = button(t("common.yes_do", action=label), f"danger-{key}")
            button(t("common.cancel"), f"cancel-{key}", on_click=st.session_state.pop, args=(asking, None))
    if yes:
        del st.session_state[asking]
    return yes


def notify(text: str, style: str = "done") -> None:
    """Say something at the top of the next page drawn, once. For callbacks, and before a rerun."""
    st.session_state[NOTICE] = (text, style)


def notice(text: str, style: str = "refused") -> None:
    html(Markup('<p class="notice {}" role="alert">{}</p>').format(style, text))


@contextmanager
def refusals(report: Callable[[str], None] = notice) -> Iterator[None]:
    """Show a refusal where the block stands, and go on with the page."""
    try:
        yield
    except VeladaError as error:
        report(explain(error))


def guarded(action: Callable[[], object]) -> Callable[[], None]:
    """A callback whose refusal is shown at the top of the page."""

    def callback() -> None:
        with refusals(lambda text: notify(text, "refused")):
            action()

    return callback


def chart(figure: Any, key: str) -> None:
    st.plotly_chart(figure, key=key, theme=None, config={"displayModeBar": False, "displaylogo": False})


def wake_warning() -> None:
    """For setup. The styles show it only where the browser cannot keep the screen awake."""
    say(t("common.no_wake_lock"), "quiet no-wake-lock")


def dimmer() -> Markup:
    """Worked by the browser's script alone, so it costs no rerun and each screen keeps its own setting."""
    button = Markup('<button class="dimmer" type="button" aria-keyshortcuts="B">{} <kbd>B</kbd></button>')
    return button.format(t("common.dimmer"))


def theme_switch() -> Markup:
    """Worked by static/js/theme.js. The styles hide the name of the theme that is in use."""
    names = (
        Markup('<span class="to-{}">{}</span>').format(to, t(f"theme.{to}")) for to in ("bright", "dark")
    )
    return Markup('<button class="theme-switch" type="button">{}</button>').format(Markup().join(names))


def table_time() -> datetime:
    """Now, by the clock of the screen in use: a game belongs to the day on which the table began it."""
    offset = st.context.timezone_offset
    return datetime.now(UTC).astimezone(None if offset is None else timezone(timedelta(minutes=-offset)))
