"""Bringing in history from spreadsheets and Poker Now ledgers.

`reading.read_sheet` turns bytes into nights and touches nothing; `importing` stores them.
"""
