"""Starting Velada, and what stands before its pages."""
