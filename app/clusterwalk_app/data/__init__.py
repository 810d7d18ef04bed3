"""Data sets: the examples, uploads, and points carried in a link."""
