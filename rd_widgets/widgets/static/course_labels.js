// The word that `course.css` shows, as a CSS variable.

export default {
  /** @param {{model: any, el: HTMLElement}} widget */
  render({ model, el }) {
    const show = () => document.body.style.setProperty("--rd-printed-label", JSON.stringify(model.get("printed")));
    el.style.display = "none";
    model.on("change:printed", show);
    show();
  },
};
