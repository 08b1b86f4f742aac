"""Exports, imports and uploaded images."""
