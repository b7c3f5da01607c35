"""The table of Espinas."""
