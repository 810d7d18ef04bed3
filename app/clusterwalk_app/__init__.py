"""The clusterwalk web app and command."""
