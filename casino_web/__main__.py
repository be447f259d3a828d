"""`python -m casino_web` is the `casino` command."""

from casino_web.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
