"""Navigation, and nothing else."""

import streamlit as st

from dashboard import frame, routes

frame.prepare()
pages = {name: routes.page(name) for name in routes.PAGES}
current = st.navigation(list(pages.values()), position="hidden")
with frame.around(current.url_path or "home"):
    current.run()
