"""A claim's file opens with what is claimed."""


def statement_in(docstring: str) -> str:
    """All of a module's docstring but its title. It is Markdown, and the report shows it."""
    return docstring.partition("\n\n")[2].strip()
