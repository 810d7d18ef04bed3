"""Runs: an algorithm, a data set and settings, and the steps that they give."""
