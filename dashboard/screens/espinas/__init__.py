"""The screens of Espinas. A phase of the game is a screen."""
