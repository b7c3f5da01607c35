"""Random tapping round a table of Espinas with phones, and who may know what, worked out from the rules."""

from engine.espinas.regression import suggested_verifier

GRAVE = ("abandon", "delete", "kill", "leave", "invite")


def wander(table, phones, rng, taps):
    """Yields each screen that has tapped, once all have caught up. The table taps when no phone is lit."""
    for _ in range(taps):
        lit = [phone for phone in phones if "stack action acting" in phone.page.html]
        screen = rng.choice(lit) if lit and rng.random() < 0.85 else rng.choice([table, *phones])
        live = [b for b in screen.page.buttons if "disabled" not in b and b["data-do"] != "go"]
        if live := [button for button in live if button["data-action"] not in GRAVE]:
            odds = {"move": 4, "undo": 0.7, "redo": 0.3}
            screen.press(*rng.choices(live, [odds.get(button["data-do"], 1) for button in live]))
            for other in (table, *phones):
                if other is not screen:
                    other.catch_up()
            yield screen


def _words(location, event):
    return {location.text, event.text, *(term for term in event.key_terms if " " in term)}


def secrets_of(game):
    """Words by which each card of a dealt game is known."""
    scenes = zip(game.deal.locations, game.deal.events, strict=True)
    return {word for pair in scenes for word in _words(*pair)} | {thorn.text for thorn in game.deal.thorns}


def may_know(game, seat):
    if game.stage == "exploration":
        narrator, told = game.next_narrator if game.scenes else game.nieves, len(game.scenes)
        return _words(game.deal.locations[told], game.deal.events[told]) if seat == narrator else set()
    if not game.regressions:
        return set()
    now = game.regression
    scene = game.scene(now.time)
    if now.thorn:
        return {now.thorn.card.text}
    known = {scene.location.text} if now.looked else set()
    verifies = now.standing and seat == suggested_verifier(game, now.seat)
    if now.resolved or verifies:
        return _words(scene.location, scene.event)
    votes = game.poll and game.poll.detail == "event" and seat != now.seat
    return known | set(scene.event.key_terms if votes else ())
