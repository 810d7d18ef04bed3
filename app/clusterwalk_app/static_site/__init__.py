"""The whole app as a folder of static files, with its Python running in the browser."""
