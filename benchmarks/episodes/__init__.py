"""Figures for the episode writer and the Substitute."""
