// The counts and similarities of every pair, grouped by its first work to spare rows.
MATCH (w:Publication) WHERE COUNT { (w)-[:CO_CITED]->() } > 0
RETURN [(w)-[p:CO_CITED]->() | [
  p.count, p.same_paragraph, p.same_sentence,
  p.sim_wp, p.sim_li, p.sim_liu1, p.sim_liu2, p.sim_hao, p.sim_gao, p.sim_hadj1, p.sim_hadj2,
  p.sim_sanchez, p.sim_zhou, p.sim_tfidf, p.sim_neural, p.sim_context
]] AS pairs
