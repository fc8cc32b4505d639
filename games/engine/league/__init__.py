"""Standings, ratings and records, from many games."""
