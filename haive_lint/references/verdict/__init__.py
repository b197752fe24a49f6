"""From what a lookup gave then and gives now to a finding, its level and its fix. It is the same for every kind."""
