UNWIND $rows AS account
MATCH (s:Shelf {account: account})
WITH s, account, s.text AS text
DELETE s
RETURN account, text
