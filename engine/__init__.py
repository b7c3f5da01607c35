"""The rules of both games. No storage, clock, interface or global random state."""
