"""Reaching a class: the static site, the class server, joining it, and a shared computer."""
