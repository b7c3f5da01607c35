"""Builds the downloads, on Linux. Nothing here is part of the wheel."""
