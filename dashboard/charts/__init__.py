"""Data in, Plotly figure out. No Streamlit, so that notebooks get the same figures."""
