"""Homeroom, a self-hosted game table."""
