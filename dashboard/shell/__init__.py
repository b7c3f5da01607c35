"""What every page shares: its frame, addresses, small widgets and languages."""
