// Keeps the kernel's progress in the browser's storage, one copy for each name.
//
// Only the kernel knows how to merge. So a stored copy that this page did not write is sent there
// first ("found"), and is replaced only when the answer says that it has been "merged".

const DOWNLOAD_PATIENCE = 4000; // milliseconds, before the browser's own copy is downloaded

export default () => {
  let settled; // the stored text that the kernel's last word is known to include
  let written = null; // the message that was last stored
  let prefix;
  let isMerging = false;
  let wanted = null; // the download that the kernel has been asked for

  function keep(model, message) {
    if ("merged" in message) [settled, isMerging] = [message.merged, false];
    // A server that knows no name yet, such as a new Binder, gets the work last done here.
    const found = storedText(prefix, message.name);
    if (found && found !== settled && found !== message.text) {
      isMerging = true;
      model.send({ found });
      return;
    }
    try {
      if (message.damaged) localStorage.setItem(`${prefix}damaged`, found);
      localStorage.setItem(workKey(prefix, message.name), message.text);
      localStorage.setItem(`${prefix}name`, message.name);
      dropCopyUnderOldName(message);
      [settled, written] = [message.text, message];
      unstored.delete(prefix);
    } catch {
      unstored.set(prefix, message.text); // storage is full or switched off
    }
  }

  // It would only be handed to the next pupil who has that name, or has none.
  function dropCopyUnderOldName({ name, ids }) {
    if (!written) return;
    const key = workKey(prefix, written.name);
    const isFormer = !written.name || written.ids.some((id) => ids.includes(id));
    if (isFormer && key !== workKey(prefix, name) && localStorage.getItem(key) === written.text) {
      localStorage.removeItem(key);
    }
  }

  function clear() {
    written = null;
    unstored.delete(prefix);
    try {
      for (const key of Object.keys(localStorage)) {
        if (key.startsWith(prefix)) localStorage.removeItem(key);
      }
    } catch {
      // Storage is switched off, so it holds nothing.
    }
  }

  // The kernel is asked, because a name that was typed a moment ago is still on its way there.
  function askForDownload(model, panel) {
    const useOwnCopy = () => {
      wanted = null;
      downloadSavedProgress(prefix, model.get("words"), panel);
    };
    clearTimeout(wanted?.timer);
    if (panel?.closest("[data-rd-connection]")) return useOwnCopy();
    wanted = { id: Math.random(), timer: setTimeout(useOwnCopy, DOWNLOAD_PATIENCE) };
    model.send({ download: wanted.id });
  }

  // The first answer has no text if the pupil must answer a question first.
  function receiveDownload(model, { download: id, text }) {
    if (id !== wanted?.id) return;
    clearTimeout(wanted.timer);
    if (!text) return;
    if (isMerging && !wanted.isRepeated) {
      wanted.isRepeated = true; // the kernel has not yet seen the work that this browser holds
      model.send({ download: id });
    } else downloadProgress(JSON.parse(text));
  }

  return {
    initialize({ model }) {
      prefix = model.get("key_prefix");
      model.on("msg:custom", (message) => {
        if (message.clear) clear();
        else if (message.download) receiveDownload(model, message);
        else keep(model, message);
      });
      model.send({ found: null });
    },

    render({ model, el }) {
      const button = document.createElement("button");
      button.className = "jupyter-button rd-download";
      button.textContent = model.get("words").download;
      button.addEventListener("click", () => askForDownload(model, el.closest(".rd-panel")));
      el.append(button);
    },
  };
};
