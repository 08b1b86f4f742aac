"""The JSON API, the pages and the live sockets."""
