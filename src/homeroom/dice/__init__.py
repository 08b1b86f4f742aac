"""Dice: how they are written, where their faces come from, and how likely each face is."""
