// A measure that was not computed comes as null, which removes any earlier value.
UNWIND range(0, size($edges) - 1) AS i
MATCH ()-[pair]->() WHERE id(pair) = $edges[i]
SET pair += {
  sim_wp: $wp[i],
  sim_li: $li[i],
  sim_liu1: $liu1[i],
  sim_liu2: $liu2[i],
  sim_hao: $hao[i],
  sim_gao: $gao[i],
  sim_hadj1: $hadj1[i],
  sim_hadj2: $hadj2[i],
  sim_sanchez: $sanchez[i],
  sim_zhou: $zhou[i],
  sim_tfidf: $tfidf[i],
  sim_neural: $neural[i],
  sim_context: $context[i],
  relation: $relation[i]
}
