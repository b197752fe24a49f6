"""The options that `brief` and `search` share."""

import argparse


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--semantic", action="store_true", help="also match by meaning; needs haive-lint[semantic]")
    parser.add_argument("--personal", action="store_true", help="include your personal memories")
    parser.add_argument("--record", action="store_true", help="count the reads, and reinforce or promote what matched")


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"`{text}` is not a whole number from 1")
    return int(text)
