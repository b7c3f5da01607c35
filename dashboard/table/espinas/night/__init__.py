"""The staging of Espinas: the cast, the cues, the cards' pictures and the tips."""

from dashboard.table.espinas.night.cast import part
from dashboard.table.espinas.night.cues import cue, darkness
from dashboard.table.espinas.night.pictures import picture
from dashboard.table.espinas.night.tips import TIPS, nudges, tip

__all__ = ["TIPS", "cue", "darkness", "nudges", "part", "picture", "tip"]
