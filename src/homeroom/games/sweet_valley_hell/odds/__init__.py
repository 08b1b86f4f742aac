"""Chances before a roll, and forecasts of a fight."""
