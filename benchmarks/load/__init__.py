"""Homeroom and boardgame.io in turn, under one load generator."""
