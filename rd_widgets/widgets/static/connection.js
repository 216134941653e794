// Says in a panel that its kernel has ended, cannot be reached or is slow, and offers downloads.
// Put after download.js, in front of bridge.js.

const ANSWER_PATIENCE = 5000; // milliseconds
const RECONNECT_PATIENCE = 2000;
const TICK = 500;
const ENDED = ["dead", "restarting", "autorestarting", "terminating"];
const OFFERED_FILES = Symbol.for("rd-widgets offered files"); // each widget has its own copy of this script
// Not in panel.css, which goes when the widgets do.
const NOTEBOOK_NOTICE_STYLE = `position: absolute; inset: auto 0 0; z-index: 100; display: flex; flex-flow: row wrap;
  align-items: center; gap: 4px 8px; padding: 8px 12px; border-top: 3px solid #d81e33; font-size: 14px;
  color: var(--jp-ui-font-color1); background: color-mix(in srgb, #d81e33 14%, var(--jp-layout-color1));`;
const NOTEBOOK_BUTTON_STYLE = `width: auto; padding: 0 12px; border: 0; border-radius: 4px; font: inherit;
  line-height: 30px; color: #fff; background: #1673a6; cursor: pointer;`;

// Follows the kernel that made a panel. Front ends that hide their kernel leave only the pings.
function watchKernel(model, signal) {
  const kernel = model.widget_manager?.kernel;
  let hasEnded = false;
  let lostAt = null;
  let askedAt = null;
  let isPingDue = false;
  let files = [];
  let isAboutCell = true; // the kernel's last status: it is also busy for a moment with each click

  const onStatus = (_, status) => (hasEnded ||= ENDED.includes(status));
  const onBroadcast = (_, { header, parent_header }) => {
    if (header.msg_type === "status") isAboutCell = parent_header.msg_type === "execute_request";
  };
  const onMessage = (message) => {
    if (message.pong) [askedAt, files] = [null, message.files];
  };
  kernel?.statusChanged?.connect(onStatus);
  kernel?.iopubMessage?.connect(onBroadcast);
  model.on("msg:custom", onMessage);
  signal.addEventListener("abort", () => {
    kernel?.statusChanged?.disconnect(onStatus);
    kernel?.iopubMessage?.disconnect(onBroadcast);
    model.off("msg:custom", onMessage);
  });

  function ping(now) {
    [isPingDue, askedAt] = [false, askedAt ?? now];
    try {
      model.send({ ping: true });
    } catch {
      // It stays unanswered, which is what the pupil is told.
    }
  }

  function trouble() {
    const now = performance.now();
    hasEnded ||= Boolean(kernel && (kernel.isDisposed || ENDED.includes(kernel.status)));
    if (hasEnded) return "ended";
    if (kernel?.connectionStatus && kernel.connectionStatus !== "connected") {
      lostAt ??= now;
      return now - lostAt > RECONNECT_PATIENCE ? "unreachable" : null;
    }
    if (lostAt !== null) [lostAt, askedAt, isPingDue] = [null, null, true]; // is it the same kernel?
    if (isPingDue) ping(now);
    if (askedAt === null || now - askedAt < ANSWER_PATIENCE) return null;
    return kernel?.status === "busy" && isAboutCell ? "busy" : "silent";
  }

  // Only a pupil's own doing is followed by a ping. Others would keep an idle Binder running.
  return { trouble, expectAnswer: () => (isPingDue = true), files: () => files };
}

// It is there once a widget that saves work has been opened. See `work/link.js`.
const workLink = (model) => model.widget_manager?.[Symbol.for("rd-widgets work")];

function showTrouble(notice, model, trouble, files) {
  const [words, work] = [model.get("words"), workLink(model)];
  const named = (sentence, name) => sentence.replace("NAME", () => name);
  const button = (label, action) =>
    Object.assign(document.createElement("button"), {
      className: "jupyter-button rd-download",
      textContent: label,
      onclick: action,
    });
  const owner = work?.name;
  const text = document.createElement("span");
  text.textContent = [words[trouble], owner && named(words.whose, owner)].filter(Boolean).join(" ");
  notice.replaceChildren(
    text,
    ...(work ? [button(words.download, () => work.download())] : []),
    ...files.map(([name, content]) => button(named(words.download_file, name), () => download(name, content))),
  );
}

// What is wrong with the kernel that a notebook has now, which may not be the one that made a panel.
function sessionTrouble({ session }) {
  const kernel = session?.kernel;
  if (!kernel || kernel.status === "dead") return "ended";
  return kernel.connectionStatus === "connected" || kernel.status.endsWith("starting") ? null : "unreachable";
}

// After a restart, a panel's own kernel has ended but the notebook has one that works.
function hasNewKernel(model) {
  const kernel = model.widget_manager?.context?.sessionContext?.session?.kernel;
  return kernel?.connectionStatus === "connected" && ["idle", "busy"].includes(kernel.status);
}

// Running a cell clears its output, and the panel's own notice with it. This one is outside the cells
// and lasts as long as the notebook. Returns the files that it offers, for each panel to add to.
function reportInNotebook(panel, model) {
  const notebook = panel.closest(".jp-NotebookPanel");
  const session = model.widget_manager?.context?.sessionContext;
  if (!notebook || !session) return new Map();
  if (notebook[OFFERED_FILES]) return notebook[OFFERED_FILES];
  const files = (notebook[OFFERED_FILES] = new Map());
  const settings = Object.assign(new Map([["words", model.get("words")]]), { widget_manager: model.widget_manager }); // models close
  const notice = Object.assign(document.createElement("div"), { className: "rd-notebook-notice", role: "alert" });
  notice.style.cssText = NOTEBOOK_NOTICE_STYLE;
  let [shown, wellAt] = ["", performance.now()];
  const timer = setInterval(() => {
    if (session.isDisposed) return clearInterval(timer);
    const trouble = sessionTrouble(session);
    if (!trouble) wellAt = performance.now();
    const state = performance.now() - wellAt > RECONNECT_PATIENCE ? `${trouble} ${files.size}` : "";
    if (state === shown) return;
    shown = state;
    if (!state) {
      files.clear();
      return notice.remove();
    }
    showTrouble(notice, settings, trouble, [...files]);
    notice.firstChild.style.flex = "1 1 320px";
    for (const button of notice.querySelectorAll("button")) button.style.cssText = NOTEBOOK_BUTTON_STYLE;
    notebook.append(notice);
  }, TICK);
  return files;
}

function reportConnection(panel, notice, model, signal) {
  const kernel = watchKernel(model, signal);
  let shown = "";
  const update = () => {
    const offeredInNotebook = reportInNotebook(panel, model);
    const isInner = panel.parentElement?.closest(".rd-panel"); // the outer one speaks for both
    const hasNoComm = panel.matches(".jupyter-widgets-disconnected"); // as ipywidgets marks it
    const trouble = !isInner && (hasNoComm ? "ended" : kernel.trouble());
    const advice = trouble === "ended" && hasNewKernel(model) ? "restarted" : trouble;
    const state = trouble ? `${advice} ${workLink(model)?.name}` : "";
    if (state === shown) return;
    shown = state;
    if (trouble) panel.dataset.rdConnection = trouble;
    else delete panel.dataset.rdConnection;
    if (trouble) showTrouble(notice, model, advice, kernel.files());
    else notice.replaceChildren();
    for (const [name, content] of trouble ? kernel.files() : []) offeredInNotebook.set(name, content);
  };
  reportInNotebook(panel, model);
  notice.classList.add("rd-connection");
  notice.setAttribute("role", "alert");
  const onUse = () => {
    kernel.expectAnswer();
    if (shown) notice.scrollIntoView({ block: "nearest" });
  };
  for (const type of ["click", "change"]) panel.addEventListener(type, onUse, { capture: true, signal });
  const timer = setInterval(update, TICK);
  signal.addEventListener("abort", () => clearInterval(timer));
}
