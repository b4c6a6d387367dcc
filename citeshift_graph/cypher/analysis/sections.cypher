// In which kinds of section a work is cited, year by year.
// $work (work): the work; outside citeshift, its `id`
MATCH (:Publication {id: $work})<-[:MENTIONS]-(c)<-[:HAS_CONTEXT]-(a)
RETURN c.year AS year, c.section_kind AS section, count(DISTINCT a) AS citers, count(*) AS sentences
ORDER BY year, section
