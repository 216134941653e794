// Offers `showScreen` to every widget's `loader.js`, under a name that changes with this code.

export default {
  initialize({ model }) {
    const name = `rd-missions-${model.get("version")}`;
    globalThis[name] = showScreen;
    window.dispatchEvent(new Event(name));
  },
};
