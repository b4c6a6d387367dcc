// Two first writers cannot each create a Store.
CREATE CONSTRAINT store_product IF NOT EXISTS FOR (s:Store) REQUIRE s.product IS UNIQUE;
