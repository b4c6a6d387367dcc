// The works that came to be cited with a work, and those that ceased to be.
// `shift` is the change in the share of its citing papers that also cite the partner.
// $work (work): the work; outside citeshift, its `id`
// $year (int): the first year that counts as after
// $limit (int = 20): the most rows
MATCH (w:Publication {id: $work})<-[:CITES]-(a) WHERE a.year IS NOT NULL
WITH w, a, a.year >= $year AS late
WITH w, collect(CASE WHEN NOT late THEN a END) AS earlier, collect(CASE WHEN late THEN a END) AS later
WHERE size(earlier) > 0 AND size(later) > 0
CALL (w, earlier, later) {
  UNWIND [a IN earlier | [a, 0]] + [a IN later | [a, 1]] AS citer
  WITH citer[0] AS a, citer[1] AS late
  MATCH (a)-[:CITES]->(other) WHERE other <> w
  RETURN other, count(*) - sum(late) AS before, sum(late) AS after
}
WITH other, before, after, toFloat(after) / size(later) - toFloat(before) / size(earlier) AS shift
WHERE before + after > 1 AND shift <> 0
WITH other, before, after, shift, other.id AS id
ORDER BY abs(shift) DESC, id
LIMIT $limit
RETURN id, other.label AS label, CASE WHEN shift > 0 THEN 'gained' ELSE 'lost' END AS change, before, after, shift
ORDER BY shift DESC, id
