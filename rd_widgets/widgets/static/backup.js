// Keeps the kernel's progress in the browser's storage, one copy for each name.
//
// Only the kernel knows how to merge. So a stored copy that this page did not write is sent there
// first ("found"), and is replaced only when the answer says that it has been "merged".

export default () => {
  let latest = null; // the kernel's last word, for downloading when the kernel is gone
  let settled; // the stored text that `latest` is known to include
  let prefix;

  const keyFor = (name) => `${prefix}work/${name.toLowerCase()}`;

  function stored() {
    try {
      // A server that knows no name yet, such as a new Binder, gets the work last done here.
      const name = latest?.name || localStorage.getItem(`${prefix}name`) || "";
      return localStorage.getItem(keyFor(name));
    } catch {
      return null; // storage is switched off; the file and the download still work
    }
  }

  function keep(model, message) {
    latest = message;
    if ("merged" in message) settled = message.merged;
    const found = stored();
    if (found && found !== settled && found !== latest.text) {
      model.send({ found });
      return;
    }
    try {
      if (message.damaged) localStorage.setItem(`${prefix}damaged`, found);
      localStorage.setItem(keyFor(latest.name), latest.text);
      localStorage.setItem(`${prefix}name`, latest.name);
      if (latest.name) dropUnnamedCopy();
      settled = latest.text;
    } catch {
      // Storage is full or switched off. As above.
    }
  }

  // Once its work has a name, the unnamed copy would only be handed to the next pupil.
  function dropUnnamedCopy() {
    if (localStorage.getItem(keyFor("")) === settled) localStorage.removeItem(keyFor(""));
  }

  function clear() {
    latest = null;
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(prefix)) localStorage.removeItem(key);
    }
  }

  return {
    initialize({ model }) {
      const life = new AbortController();
      prefix = model.get("key_prefix");
      model.on("msg:custom", (message) => (message.clear ? clear() : keep(model, message)));
      model.send({ found: null });
      const onStorage = ({ key }) => key?.startsWith(prefix) && model.send({ saved_elsewhere: true });
      window.addEventListener("storage", onStorage, { signal: life.signal });
      return () => life.abort();
    },

    render({ model, el }) {
      const button = document.createElement("button");
      button.className = "jupyter-button rd-download";
      button.textContent = model.get("label");
      button.addEventListener("click", () => {
        // Another notebook may have stored something newer than this kernel has seen.
        const found = stored();
        const text = found && found !== settled ? found : (latest?.text ?? found);
        const name = (latest?.name ?? "").replace(/[^\p{L}\p{N}]+/gu, "-") || "progress";
        if (text) download(`river-dragons-${name}.json`, text);
      });
      el.append(button);
    },
  };
};
