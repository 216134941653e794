"""A notebook that is opened again: on a busy machine, or with its kernel gone."""

from playwright.sync_api import expect

PLAY = "rd.play('first-bridge')"
# As on a busy machine, both of the front end's time limits pass before the models are ready.
BUSY = """{
    const [wait, timeout] = [window.setTimeout, AbortSignal.timeout];
    AbortSignal.timeout = (ms) => timeout.call(AbortSignal, ms === 2000 ? 0 : ms);
    const hasModels = () => document.querySelector("style[id$='PageStyles']");
    window.setTimeout = (then, ms, ...more) => {
        if (ms !== 100 || !new Error().stack.includes("get_model")) return wait(then, ms, ...more);
        const wake = () => (hasModels() ? then() : wait(wake, 50));
        return wait(wake, 2100);
    };
}"""


def test_a_widget_comes_back_on_a_machine_too_busy_for_jupyterlabs_time_limits(open_notebook):
    notebook = open_notebook(PLAY)
    notebook.panel().press("stone")
    logged = []
    notebook.page.on("console", lambda message: logged.append(message.text))
    notebook.page.add_init_script(BUSY)
    notebook.reload()
    panel = notebook.panel()
    panel.press("A", "plank2", "Plank 2", "A-west")
    expect(panel.slot(1, 2)).to_contain_text("A-west")
    assert any("widget model not found" in text for text in logged)
    expect(notebook.page.locator(".rd-panel")).to_have_count(1)
    expect(notebook.page.locator(".rd-stand-in")).to_be_hidden()


def test_without_its_kernel_a_notebook_shows_the_board_and_what_to_do(open_notebook, server):
    notebook = open_notebook(PLAY)
    page, stand_in = notebook.page, notebook.page.locator(".rd-stand-in")
    notebook.panel().press("stone", "A")
    notebook.panel().says("slot 2")
    expect(stand_in).to_be_hidden()
    notebook.command("docmanager:save")
    address = page.url
    page.goto("about:blank")
    server.end_kernels()
    page.goto(address)
    notebook.wait_for_kernel()
    expect(stand_in).to_be_visible()
    expect(stand_in).to_contain_text("Run the cells from the top")
    assert stand_in.locator("img").evaluate("image => image.naturalWidth")
    expect(page.get_by_text("model not found")).to_be_hidden()
    notebook.run_all().panel().says("slot 2")
    expect(stand_in).to_be_hidden()
