"""What commands, pages and the table say alike."""
