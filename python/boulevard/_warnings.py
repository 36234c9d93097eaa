"""What the command prints as "warning: ..."."""

import warnings

from boulevard._core import Handle


class InputWarning(UserWarning):
    """Something in the input was guessed or passed over."""


def pass_on_warnings(handle: Handle, depth: int = 0) -> None:
    """Blame the line that called the caller, or the one `depth` calls further out."""
    for text in handle.take_warnings():
        warnings.warn(text, InputWarning, stacklevel=3 + depth)
