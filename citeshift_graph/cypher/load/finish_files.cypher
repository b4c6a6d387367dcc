UNWIND $rows AS digest
MERGE (:File {digest: digest})
