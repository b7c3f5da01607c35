"""Taps that the Spirit tests share."""

import re

from playwright.sync_api import expect

PLAYERS = ("Ana", "Bruno", "Chloé", "Iñaki")
LEFT = "Cards left on Listening after the discard"
FORGOTTEN = "Cards on Forgetting"
LEVEL = "Listening level, at the bottom right of the Spirit's card"
NICKNAME = "A nickname for this Ghost (optional)"


def pills(screen, label):
    return screen.page.locator(".stButtonGroup, .pills").filter(has_text=label)


def pick(screen, label, value):
    """Tap one pill of the row with this label."""
    before = screen.run()
    pills(screen, label).locator("button, label").filter(has_text=re.compile(rf"^\s*{value}\s*$")).click()
    screen.taps += 1
    return screen.settle(before)


def chosen(screen, label):
    return (
        pills(screen, label)
        .locator("[aria-checked=true], [aria-pressed=true], :checked + span")
        .inner_text()
        .strip()
    )


def number(screen, label, value):
    screen.page.get_by_label(label, exact=True).fill(str(value))
    return screen


def reveal(screen, right_card, left, level, ghost=""):
    screen.tap("Go to the Revelation").tap("Yes" if right_card else "No")
    pick(pick(screen, LEFT, left), LEVEL, level)
    return (screen.fill(NICKNAME, ghost) if ghost else screen).tap("Give the verdict")


def stands_at(screen, level, pile, waiting, beyond, limbo):
    expect(screen.page.locator(".journey-title .journey-level")).to_have_text(re.compile(rf"\D{level}$"))
    expect(screen.page.locator(".journey-count")).to_have_text(
        [str(n) for n in (pile, waiting, beyond, limbo)]
    )
