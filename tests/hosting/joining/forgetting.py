from rd_widgets.hosting.joining import signed_in
from rd_widgets.learning.work.places import use_store


def forget_everybody():
    """Stop sending and delete no work, as when this Python ends."""
    while signed_in._joined:
        _, (membership, courier) = signed_in._joined.popitem()
        membership.courses.delete()
        courier.stop()
    use_store(None)
    signed_in._ask_for_class_language()
