MATCH (c:Correction)
RETURN c.first AS first, c.second AS second, c.same AS same
