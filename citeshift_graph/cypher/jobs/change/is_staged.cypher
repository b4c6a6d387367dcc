MATCH (n:Staged) WHERE elementId(n) = $node
RETURN true AS staged
