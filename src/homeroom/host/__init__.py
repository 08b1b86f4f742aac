"""Runs commands, holds the tables that are open, and tells their listeners."""
