"""The pictures that the play screen and the stories share."""
