MATCH (t:TableSet) RETURN t.name AS name, t.folder AS folder
