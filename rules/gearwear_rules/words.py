"""Numbers as a GM would write them."""


def number(value: float) -> str:
    """A number with separators and at most two decimals: 1,200 or 5.5, never 1200.0."""
    return f"{value:,.2f}".rstrip("0").rstrip(".")


def counted(value: float, noun: str) -> str:
    """A number with its noun, made plural if need be: 1 part, 3 parts."""
    if value != 1:
        noun += "s"
    return f"{number(value)} {noun}"
