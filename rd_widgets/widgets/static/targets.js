// The transparent layer over the canvas: a button for each lit option, and the point of any other click.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function render({ model, el }) {
  el.classList.add("rd-targets");
  el.setAttribute("role", "group");
  el.setAttribute("aria-label", model.get("label"));
  const buttons = new Map();
  const pointer = makeButton("rd-pointer", () => model.send(pointed));
  let pointed = null;

  function makeButton(className, pressed) {
    const button = Object.assign(document.createElement("button"), { className });
    button.addEventListener("click", (event) => {
      event.stopPropagation();
      pressed();
    });
    return button;
  }

  function put(button, label, x, y) {
    const [left, top, width, height] = model.get("box");
    button.style.left = `${(100 * (x - left)) / width}%`;
    button.style.top = `${(100 * (y - top)) / height}%`;
    button.setAttribute("aria-label", label);
    button.title = label;
  }

  function movePointer(dx, dy) {
    const [left, top, width, height] = model.get("box");
    const { x, y } = pointed ?? { x: left + width / 2, y: top + height / 2 };
    const within = (value, low, size) => Math.round(Math.min(Math.max(value, low), low + size));
    pointed = { x: within(x + dx, left, width), y: within(y + dy, top, height) };
    const label = model.get("pointer_label").replace("{x}", pointed.x).replace("{y}", pointed.y);
    put(pointer, label, pointed.x, pointed.y);
  }

  // Buttons that stay are kept, so that they keep the focus.
  function update() {
    const [, , width, height] = model.get("box");
    el.style.aspectRatio = `${width} / ${height}`;
    const places = new Map(model.get("places").map(([place, x, y]) => [place, { place, x, y }]));
    for (const [place, button] of buttons) {
      if (!places.has(place)) {
        button.remove();
        buttons.delete(place);
      }
    }
    for (const [place, message] of places) {
      if (!buttons.has(place)) {
        buttons.set(place, el.appendChild(makeButton("rd-target", () => model.send(message))));
      }
      put(buttons.get(place), place, message.x, message.y);
    }
    if (!model.get("takes_point")) pointer.remove();
    else if (!el.contains(pointer)) el.append(pointer);
    movePointer(0, 0);
  }

  el.addEventListener("click", (event) => {
    const [left, top, width, height] = model.get("box");
    const sheet = el.getBoundingClientRect();
    model.send({
      x: left + (width * (event.clientX - sheet.left)) / sheet.width,
      y: top + (height * (event.clientY - sheet.top)) / sheet.height,
    });
  });

  el.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [dx, dy] = ARROWS[event.key];
    if (event.target === pointer) {
      const stride = event.shiftKey ? 1 : 10;
      movePointer(dx * stride, dy * stride);
    } else {
      const all = [...el.children];
      all.at((all.indexOf(event.target) + dx + dy) % all.length).focus();
    }
  });

  for (const name of ["box", "places", "takes_point"]) model.on(`change:${name}`, update);
  update();
  model.send({ shown: true });
}

export default { render };
