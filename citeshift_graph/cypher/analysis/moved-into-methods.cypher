// The works that a growing share of their citers cite in Methods.
// $year (int): the first year that counts as after
// $min_citers (int = 5): the fewest citing papers before, and after
// $limit (int = 20): the most rows
MATCH (w:Publication) WHERE COUNT { (w)<-[:CITES]-() } >= 2 * $min_citers
MATCH (w)<-[:MENTIONS]-(c)<-[:HAS_CONTEXT]-(a) WHERE c.year IS NOT NULL
WITH w, a, c.year >= $year AS late, max(CASE c.section_kind WHEN 'Methods' THEN 1.0 ELSE 0.0 END) AS methods
WITH w,
     count(CASE WHEN NOT late THEN 1 END) AS citers_before, count(CASE WHEN late THEN 1 END) AS citers_after,
     avg(CASE WHEN NOT late THEN methods END) AS share_before, avg(CASE WHEN late THEN methods END) AS share_after
WHERE citers_before >= $min_citers AND citers_after >= $min_citers AND share_after > share_before
RETURN w.id AS id, w.label AS label, share_before, share_after, citers_before, citers_after, w.title AS title
ORDER BY round(share_after - share_before, 9) DESC, id
LIMIT $limit
