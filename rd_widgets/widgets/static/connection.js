// Says in a panel that its kernel has ended, cannot be reached or is slow, and offers downloads.
// Put after saved_copy.js, in front of bridge.js.

const ANSWER_PATIENCE = 5000; // milliseconds
const RECONNECT_PATIENCE = 2000;
const TICK = 500;
const ENDED = ["dead", "restarting", "autorestarting", "terminating"];

// Follows the kernel that made a panel. Front ends that hide their kernel leave only the pings.
function watchKernel(model, signal) {
  const kernel = model.widget_manager?.kernel;
  let hasEnded = false;
  let lostAt = null;
  let askedAt = null;
  let isPingDue = false;
  let files = [];

  const onStatus = (_, status) => (hasEnded ||= ENDED.includes(status));
  const onMessage = (message) => {
    if (message.pong) [askedAt, files] = [null, message.files];
  };
  kernel?.statusChanged?.connect(onStatus);
  model.on("msg:custom", onMessage);
  signal.addEventListener("abort", () => {
    kernel?.statusChanged?.disconnect(onStatus);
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
    return kernel?.status === "busy" ? "busy" : "silent";
  }

  // Only a pupil's own doing is followed by a ping. Others would keep an idle Binder running.
  return { trouble, expectAnswer: () => (isPingDue = true), files: () => files };
}

function showTrouble(notice, panel, model, trouble, files) {
  const [words, prefix] = [model.get("words"), model.get("key_prefix")];
  const named = (sentence, name) => sentence.replace("NAME", () => name);
  const button = (label, action) =>
    Object.assign(document.createElement("button"), {
      className: "jupyter-button rd-download",
      textContent: label,
      onclick: action,
    });
  const owner = savedProgress(prefix)?.name;
  const text = document.createElement("span");
  text.textContent = [words[trouble], owner && named(words.whose, owner)].filter(Boolean).join(" ");
  notice.replaceChildren(
    text,
    button(words.download, () => downloadSavedProgress(prefix, words, panel)),
    ...files.map(([name, content]) => button(named(words.download_file, name), () => download(name, content))),
  );
}

function reportConnection(panel, notice, model, signal) {
  const kernel = watchKernel(model, signal);
  let shown = "";
  const update = () => {
    const isInner = panel.parentElement?.closest(".rd-panel"); // the outer one speaks for both
    const hasNoComm = panel.matches(".jupyter-widgets-disconnected"); // as ipywidgets marks it
    const trouble = !isInner && (hasNoComm ? "ended" : kernel.trouble());
    const state = trouble ? `${trouble} ${savedProgress(model.get("key_prefix"))?.name}` : "";
    if (state === shown) return;
    shown = state;
    if (trouble) panel.dataset.rdConnection = trouble;
    else delete panel.dataset.rdConnection;
    if (trouble) showTrouble(notice, panel, model, trouble, kernel.files());
  };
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
