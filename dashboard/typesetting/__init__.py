"""Every PDF and PNG is made by Typst, from a template of ours and plain data."""
