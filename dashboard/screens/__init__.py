"""One file a screen. Each page offers `show()`."""
