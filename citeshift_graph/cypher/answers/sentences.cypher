// Each sentence that cites one of the works, and which of its citations are that work's.
UNWIND $ids AS id
MATCH (w:Publication {id: id})<-[cites:CITES]-(citer:Publication)
WITH w, collect([citer.id, cites.refs]) AS refs
RETURN w.id AS id, refs,
       [(w)<-[:MENTIONS]-(c:Context)<-[:HAS_CONTEXT]-(citer) |
        [citer.id, c.position, c.section, c.text, c.starts, c.ends, c.refs]] AS sentences
