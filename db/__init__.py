"""Everything Velada keeps: one SQLite file, and the files that go in and out of it."""
