"""The class server. All that it knows is in its database, so several can share one.

A run comes in by `api/own_work.py` to `news.py`, and `work.py` merges it into the row that is also
its place in the queue. `markers.py` marks it in another process, and stores the mark in that row.

To change a table in `data/tables.py`, add an Alembic migration beside it. The tests open the
samples in `tests/samples/classes-*`, and try every route as every role.

A test's paper is a course of its own, made again from a seed, so its answers go the usual way. A
contest has no queue: `contests/judging.py` looks for two that have not met. The projector shows
the mission screen with no kernel, by one call for each click.
"""
