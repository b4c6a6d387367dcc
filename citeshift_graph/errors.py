"""Errors whose message is written for the user: it names the cause and the remedy."""


class CiteshiftError(Exception):
    """The root of every error that citeshift raises on purpose."""


class InputError(CiteshiftError):
    """A file, an option or a work that cannot be used as given."""


class ServerError(CiteshiftError):
    """Neo4j, or another service, cannot be started, reached or signed in to."""


class StoreError(CiteshiftError):
    """The graph is not in a state that allows the request."""
