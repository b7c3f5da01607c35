"""The Streamlit app, the `velada` command and the notebook API."""
