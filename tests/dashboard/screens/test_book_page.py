import time

import pytest

from dashboard.screens.book import JOB
from tests.db.evenings import result


def test_dates_that_hold_no_game_are_refused_and_kept(store, page):
    result(store, 40)
    page.open("/history").tap("Book").fill("To", "2025").tap("Make the book").sees("No game ended between")
    page.fill("From", "soon").tap("Make the book").sees("soon")


@pytest.mark.slow
def test_a_book_that_fails_says_why(store, page):
    result(store, 40)
    with store.write() as session:
        session.connection().exec_driver_sql("DELETE FROM result")
    page.open("/history?view=book").tap("Make the book")
    while not page.app.session_state[JOB].done:
        time.sleep(0.05)
    page.tap("Ranking").tap("Book").sees("The book could not be made: The stored results of game")
