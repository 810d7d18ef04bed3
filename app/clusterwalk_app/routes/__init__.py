"""The web server. Each module here that has a `router` is mounted."""
