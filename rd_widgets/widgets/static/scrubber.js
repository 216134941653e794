// The timeline's slider. Only a person's own dragging or typing is sent to the kernel.

function render({ model, el }) {
  const slider = Object.assign(document.createElement("input"), { type: "range", min: 0 });
  slider.setAttribute("aria-label", "Timeline");
  slider.addEventListener("input", () => model.send({ step: slider.valueAsNumber }));
  const update = () => {
    const [at, steps] = model.get("place");
    slider.max = Math.max(1, steps);
    if (!slider.matches(":active")) slider.value = at;
    slider.setAttribute("aria-valuetext", `Step ${at} of ${steps}`);
  };
  model.on("change:place", update);
  update();
  el.classList.add("rd-scrubber");
  el.append(slider);
}

export default { render };
