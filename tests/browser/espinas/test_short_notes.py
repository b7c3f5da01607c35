"""The main way to play: the box, one screen, a short note for each Scene, and a line for each statement."""

from playwright.sync_api import expect

from tests.browser.espinas.evening import LINE, answers, seated, state, tell, truces

# By Time: who narrates, and the note.
NOTES = {
    "01:00": ("Ana", "Window, Nieves finds burnt doll on a wire"),
    "01:15": ("Bruno", "kitchen: a rusty knife in the sink"),
    "01:30": ("Chloé", "Chloé hears a silver bell in the chapel"),
    "01:45": ("Dani", "Library, wet footprints"),
    "02:00": ("Ana", "In the cellar Nieves sees a red balloon"),
    "02:15": ("Bruno", "Attic - broken mirror"),
    "02:30": ("Chloé", "greenhouse, dead fox"),
    "02:45": ("Dani", "Morgue, Dani finds a wedding ring"),
    "03:00": ("Ana", "Laundry, bloody sheets"),
    "03:15": ("Bruno", "the tower, an old telephone"),
}


def says(screen, time, line):
    screen.tap(time).field(LINE).fill(line)
    step = screen.page.locator("#play").get_attribute("data-step")
    screen.page.keyboard.press("Enter")
    expect(screen.page.locator("#play")).not_to_have_attribute("data-step", step)
    return screen.settle()


def test_a_whole_normal_game_in_one_line_notes_and_statements_is_scored_and_ranked(screen):
    screen.open().tap("Play Espinas").seat("Ana", "Bruno", "Chloé", "Dani").tap("Begin")
    for narrator, note in NOTES.values():
        assert tell(screen, narrator, note=note).leaked(["burnt", "telephone", "balloon"]) == []

    # Chloé sits left of the last narrator. The Event has two hand icons.
    assert answers(says(screen, "01:00", "Nieves, at the window, a burnt doll on a wire")) == ["Yes"] * 3
    screen.sees("How many Truces does Chloé earn?").tap("2")
    says(screen, "01:15", "a rusty knife in the sink, Bruno, kitchen").tap("None")
    # Ana names nobody, so she is asked.
    screen.tap("01:30").fill(LINE, "chapel, silver bell").sees("Whose Scene was it?").tap("Chloé").tap("1")
    # Bruno has half of the Event, so Dani decides in private.
    assert answers(says(screen, "01:45", "Dani in the library, footprints")) == ["Yes", "Yes", "?"]
    assert screen.leaked(["wet"]) == []
    screen.tap("I am Dani: show me").sees("wet footprints")
    assert screen.page.locator(".doubt.secret mark").all_inner_texts() == ["Library", "footprints"]
    screen.tap("Yes").tap("None")
    # Chloé is wrong, and pays to try again.
    assert answers(says(screen, "02:00", "Nieves, attic, a red balloon")) == ["No", "Yes", "Yes"]
    screen.tap("Try again (1 Truce)").fill(LINE, "Nieves, cellar, a red balloon").tap("Check it").tap("None")
    # Dani is wrong, and the Thorn kills him.
    assert answers(says(screen, "02:15", "Chloé, attic, broken mirror")) == ["Yes", "No", "Yes"]
    screen.tap("Take the Thorn").touch("Dani").tap("Continue").tap("Dani dies")
    for time, line in (
        ("02:30", "a dead fox in the greenhouse, Chloe"),
        ("02:45", "Dani found the wedding ring in the morgue"),
        ("03:00", "Ana, laundry, bloody sheets"),
        ("03:15", "Bruno, tower, old telephone"),
    ):
        says(screen, time, line).tap("None")
    assert truces(screen) == [1, 0, 1, 0]

    # 9 Scenes x 10, less 1 Thorn x 5, less 1 death x 5.
    assert screen.tap("Count the score").page.locator(".score .total b").inner_text() == "80"
    screen.sees("Rank 1 of 1").sees("Library, wet footprints").tap("History").tap("Ranking").sees("80")


def test_the_words_to_check_appear_while_typing_and_a_tap_takes_one_out(screen):
    seated(screen).field("Note").press_sequentially("Window, Nieves finds burnt doll on a wire", delay=20)
    lit = screen.page.locator(".checked-words label:has(:checked)")
    expect(lit).to_have_text(["Window", "burnt", "doll", "wire"])
    expect(screen.field("Note")).to_be_focused()
    screen.touch("burnt").refresh()
    expect(lit).to_have_text(["Window", "doll", "wire"])
    assert state(screen.tap("Ana")).scenes[0].flipped == ("burnt",)
    expect(lit).to_have_count(0)
