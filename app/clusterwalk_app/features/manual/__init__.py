"""The manual: the pages of docs/, served by the app."""
