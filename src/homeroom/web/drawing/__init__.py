"""Turning views into HTML."""
