"""What every command shares: help, options, messages and exit statuses."""

import re


def test_version(undersea):
    assert re.fullmatch(rb"undersea \d+\.\d+\.\d+\n", undersea("--version").stdout)


def test_control_characters_in_a_message_are_escaped(undersea):
    assert r"'a\x0a\x1b[2J\xc2\x9bé'" in undersea.fails("a\n\x1b[2J\x9bé", status=2)
