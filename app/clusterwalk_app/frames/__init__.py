"""Frames: everything that the player shows at one moment of a run."""
