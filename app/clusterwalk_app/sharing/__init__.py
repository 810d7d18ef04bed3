"""Runs and lessons outside the explorer: as one file, on paper, and on the phones in a room."""
