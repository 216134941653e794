// The word that `course.css` shows, as a CSS variable.

export default {
  /** @param {{model: any}} widget */
  render({ model }) {
    const show = () => document.body.style.setProperty("--rd-printed-label", JSON.stringify(model.get("printed")));
    model.on("change:printed", show);
    show();
  },
};
