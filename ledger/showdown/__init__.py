"""Who wins what: pots, shares, declares and wild cards, judged with reasons."""
