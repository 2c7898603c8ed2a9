"""Wins and losses over time, worked out from the results of nights."""
