// The timeline's slider. Only a person's own dragging or typing is sent to the kernel,
// and a click on the Pause button beside it.

const REACTION_MS = 600; // a hand that is on its way to Pause cannot stop sooner

function render({ model, el }) {
  const slider = Object.assign(document.createElement("input"), { type: "range", min: 0 });
  slider.addEventListener("input", () => model.send({ step: slider.valueAsNumber }));
  const update = () => {
    const [at, steps] = model.get("progress");
    slider.setAttribute("aria-label", model.get("label"));
    slider.max = Math.max(1, steps);
    if (!slider.matches(":active")) slider.value = at;
    const text = model.get("value_label").replace("{step}", at).replace("{steps}", steps);
    slider.setAttribute("aria-valuetext", text);
  };
  for (const name of ["progress", "label"]) model.on(`change:${name}`, update);
  update();
  el.classList.add("rd-slider");
  el.append(slider);

  // A plain click on Pause could reach the kernel after the last step, and start everything again.
  // So could one that lands just after Pause has turned into Replay.
  let endedAt = -Infinity;
  model.on("msg:custom", ({ ended }) => ended && (endedAt = performance.now()));
  const sendPause = (event) => {
    const pause = performance.now() - endedAt < REACTION_MS ? ".rd-run" : ".rd-pauses";
    if (!event.target.matches(pause) || event.target.parentElement !== el.parentElement) return;
    event.stopPropagation();
    model.send({ pause: true });
  };
  window.addEventListener("click", sendPause, true);
  return () => window.removeEventListener("click", sendPause, true);
}

export default { render };
