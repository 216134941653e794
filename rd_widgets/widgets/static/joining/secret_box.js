// The box for the words on a pupil's card. See `joining/secret_box.py`.

export default {
  /** @param {{model: any, el: HTMLElement}} widget */
  render({ model, el }) {
    const input = Object.assign(document.createElement("input"), { autocomplete: "off", autocapitalize: "off", spellcheck: false });
    const label = document.createElement("label");
    const button = Object.assign(document.createElement("button"), { className: "jupyter-button rd-primary" });
    const form = Object.assign(document.createElement("form"), { className: "rd-secret" });
    const name = document.createElement("span");
    const showWords = () => ({ label: name.textContent, button: button.textContent } = model.get("words"));
    model.on("change:words", showWords);
    showWords();
    label.append(name, input);
    form.append(label, button);
    form.onsubmit = (event) => {
      event.preventDefault();
      model.send({ secret: input.value });
    };
    el.append(form);
  },
};
