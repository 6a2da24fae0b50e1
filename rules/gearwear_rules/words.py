"""Numbers as a GM would write them."""


def number(value: float) -> str:
    """1,200 or 5.5, never 1200.0."""
    return f"{value:,.2f}".rstrip("0").rstrip(".")


def counted(value: float, noun: str) -> str:
    """1 part, 3 parts."""
    if value != 1:
        noun += "s"
    return f"{number(value)} {noun}"
