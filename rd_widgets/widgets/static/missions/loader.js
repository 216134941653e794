// All that each widget sends of its own. The rest comes once for each kernel, with `library.js`.

export default {
  async render(context) {
    const name = `rd-missions-${context.model.get("library")}`;
    if (!globalThis[name]) {
      await new Promise((loaded) => window.addEventListener(name, loaded, { once: true }));
    }
    return globalThis[name](context);
  },
};
