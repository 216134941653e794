"""The words of a page's own dialogs about work, which it shows with or without a kernel."""

from rd_widgets.common.text import say

_IDS = (
    *("my_work.carry_on_or_not", "my_work.carry_on", "my_work.somebody_else", "my_work.ask_name"),
    *("my_work.name", "my_work.back", "my_work.worked_here", "my_work.ok"),
    *("my_work.download", "my_work.nothing_to_download", "my_work.name_the_file"),
    *("my_work.cleared", "my_work.is_left_work_yours", "my_work.mine", "my_work.not_mine"),
)


def page_words() -> dict[str, str]:
    """By the last part of each id. The page fills in NAME."""
    return {id.partition(".")[2]: say(id, name="NAME") for id in _IDS}
