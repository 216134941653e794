"""Working a widget without a browser."""

import asyncio

import ipywidgets


def parts(widget):
    """A widget and all inside it that is not hidden."""
    if "rd-hidden" not in getattr(widget, "_dom_classes", ()):
        yield widget
        for child in getattr(widget, "children", ()):
            yield from parts(child)


def text_of(panel):
    return " ".join(part.value for part in parts(panel) if isinstance(part, ipywidgets.HTML))


def control(panel, label):
    return next(part for part in parts(panel) if getattr(part, "description", "") == label)


def press(panel, *labels):
    for label in labels:
        control(panel, label).click()


def use_try(panel, words):
    """Press the button under the earlier try that has these words."""
    cards = (part for part in parts(panel) if "rd-earlier-try" in part._dom_classes)
    [card] = [each for each in cards if words in each.children[0].value]
    card.children[1].click()


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.005)


async def settled():
    """Wait for all that the widgets are doing in the background."""
    await until(lambda: asyncio.all_tasks() == {asyncio.current_task()})
