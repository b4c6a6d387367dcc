"""How alike two titles are: Hadj Taieb et al.'s WordNet measures, and three more."""
