"""`python -m bot` is `satti`, for hosts that install only the requirements."""

from bot.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
