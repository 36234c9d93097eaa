"""`python -m boulevard` is the `boulevard` command."""

from _boulevard_command import main

main()
