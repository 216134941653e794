"""A pupil's side of the class server: signing in, and keeping a store in step with it.

A `Courier` says when to call, and a `Membership` makes the call, with whatever its `Outbox` finds
that the server lacks. Marks come back in a later call, and `verdicts.py` holds them against what
the pupil's screen said.
"""
