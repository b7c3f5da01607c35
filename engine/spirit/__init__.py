"""Spirit: a séance in silence, and the Initiatic Journey that strings séances together."""
