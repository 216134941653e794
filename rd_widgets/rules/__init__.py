"""The rules engine. Whatever restates a rule elsewhere is held to it by a test."""
