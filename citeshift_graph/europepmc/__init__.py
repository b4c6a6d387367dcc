"""Full texts and MeSH headings from Europe PMC, into a folder that `load` reads."""
