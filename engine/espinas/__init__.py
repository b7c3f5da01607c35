"""Espinas: tell a horror story, then try to remember it."""
