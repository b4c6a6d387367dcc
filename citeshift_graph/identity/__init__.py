"""Which records are the same work. Pure functions: nothing here sees a file or the database."""
