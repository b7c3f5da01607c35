"""The Triangle: on paper, from phones, and on a tablet."""
