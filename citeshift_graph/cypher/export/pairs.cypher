MATCH (a)-[p:CO_CITED]->(b)
WHERE $relation IS NULL OR p.relation = $relation
WITH a, p, b ORDER BY p.count DESC, a.id, b.id
RETURN a.id AS first_id, b.id AS second_id,
       p.count AS count, p.same_paragraph AS same_paragraph, p.same_sentence AS same_sentence,
       p.relation AS relation,
       p.sim_wp AS sim_wp, p.sim_li AS sim_li, p.sim_liu1 AS sim_liu1, p.sim_liu2 AS sim_liu2,
       p.sim_hao AS sim_hao, p.sim_gao AS sim_gao, p.sim_hadj1 AS sim_hadj1, p.sim_hadj2 AS sim_hadj2,
       p.sim_sanchez AS sim_sanchez, p.sim_zhou AS sim_zhou,
       p.sim_tfidf AS sim_tfidf, p.sim_neural AS sim_neural, p.sim_context AS sim_context,
       a.label AS first_label, a.title AS first_title, b.label AS second_label, b.title AS second_title
