MATCH (:Run {name: $run})<-[t:TREND]-(w:Publication)
RETURN w.id AS id, t.p AS trend_p, t.q AS trend_q
