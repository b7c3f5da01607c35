"""Ended games and Journeys told as stories: for the page, as one HTML file, and as Markdown."""
