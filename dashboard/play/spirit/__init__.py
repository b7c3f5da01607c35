"""The table of Spirit."""
