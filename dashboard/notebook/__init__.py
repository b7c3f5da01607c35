"""What stands behind dashboard.api. It takes and returns plain values, so that the rest is free to change."""
