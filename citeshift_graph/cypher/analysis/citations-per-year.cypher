// How many papers cite a work each year, and how often in their text.
// $work (work): the work; outside citeshift, its `id`
MATCH (:Publication {id: $work})<-[c:CITES]-(a)
RETURN a.year AS year, count(*) AS citers, CASE WHEN count(c.mentions) > 0 THEN sum(c.mentions) END AS mentions
ORDER BY year
