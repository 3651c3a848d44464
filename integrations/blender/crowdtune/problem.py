"""The one exception that the add-on expects."""


class Problem(Exception):
    """Something that the designer can act on. Its text is shown as it is."""
