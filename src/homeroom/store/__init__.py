"""The database: tables, their logs and snapshots, and the hashes of keys. It knows no game."""
