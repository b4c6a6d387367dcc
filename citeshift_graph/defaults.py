"""The values that several commands must agree on. Light to import."""

DEFAULT_RUN = "default"
LEVEL = 0.05  # the q below which a change is called one
MESH_SHARE = 0.25  # of a work's indexed citers, to place it in a subtree
