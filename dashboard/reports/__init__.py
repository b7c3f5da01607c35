"""What a command and a page both say."""
