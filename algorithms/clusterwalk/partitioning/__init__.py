"""The algorithms that divide the objects among k centres."""
