"""Other programs' files: bytes in, values out, and no SQL."""
