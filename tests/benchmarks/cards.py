"""How hard the starter decks are, and whether any two cards pass for each other.

Run `python -m tests.benchmarks.cards`.
"""

from itertools import permutations
from statistics import mean

from db.decks.starter import starter_deck
from engine.text import LANGUAGES
from tests.db.decks.forgetful import forgetful_night
from tests.db.decks.test_starter import confused_events, of_kind

NIGHTS = 100
FORGETTING = (0.05, 0.1, 0.2)


def figures(cards, lang, mode, forgetting):
    games = [forgetful_night(cards, lang, mode, forgetting, seed) for seed in range(NIGHTS)]
    recalled = [(game.scene(r.time).event.colour, r.resolved) for game in games for r in game.regressions]
    grey, black = (mean(right for on, right in recalled if on == colour) for colour in ("grey", "black"))
    return f"{grey:.0%} grey, {black:.0%} black, {mean(game.result == 'won' for game in games):.0%} won"


if __name__ == "__main__":
    for lang in LANGUAGES:
        for forgetting in FORGETTING:
            modes = (
                f"{mode}: {figures(starter_deck(lang), lang, mode, forgetting)}"
                for mode in ("easy", "normal")
            )
            print(lang, f"{forgetting:.0%} forgotten", *modes, sep=" | ", flush=True)
    for lang in LANGUAGES:
        print(
            lang,
            "Events that pass for another:",
            confused_events(permutations(of_kind(lang, "event"), 2), lang),
        )
