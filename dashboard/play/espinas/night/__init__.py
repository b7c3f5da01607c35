"""The staging of Espinas: the faces, the cues, the cards' pictures and the tips."""

from dashboard.art.cards import picture
from dashboard.play.espinas.night.cues import cue, darkness
from dashboard.play.espinas.night.tips import TIPS, nudges, tip
from dashboard.stories.faces import face

__all__ = ["TIPS", "cue", "darkness", "face", "nudges", "picture", "tip"]
