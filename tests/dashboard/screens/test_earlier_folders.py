from db.sqlite.folder import DATABASE, EARLIER


def test_home_says_when_an_earlier_folder_could_not_be_added(store, page):
    (earlier := store.folder / EARLIER / "0123abcd").mkdir(parents=True)
    (earlier / DATABASE).write_bytes(b"no longer a database" * 100)
    page.open("/").sees("could not be added to the history").sees("0123abcd")
