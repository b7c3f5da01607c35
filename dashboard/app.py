"""Navigation, and nothing else."""

import streamlit as st

from dashboard.shell import frame, routes

frame.prepare()
st.navigation([routes.page(name) for name in routes.PAGES], position="hidden").run()
