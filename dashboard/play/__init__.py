"""The play screen of each game: a request comes in, and the HTML that its viewer may see goes out."""
