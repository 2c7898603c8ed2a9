"""The log and all that follows from it: cards, events, reducers, the referee and the money."""
