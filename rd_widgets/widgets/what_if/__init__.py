"""Widgets that ask what other rules will change, and then show it."""
