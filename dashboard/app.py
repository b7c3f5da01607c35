"""Navigation, and nothing else."""

from functools import partial

import streamlit as st

from dashboard.screens import pages
from dashboard.shell import frame, routes
from dashboard.shell.addresses import PAGES

frame.prepare()
st.navigation([routes.page(name, partial(pages.show, name)) for name in PAGES], position="hidden").run()
