"""What every game shares: cards, chance, deal codes, house rules, replay and records."""
