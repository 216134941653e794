// The transparent layer over the canvas: a button for each lit option, and the point of any other click.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const DOT_PIXELS = 12; // how far from a dot's centre a click is still on that dot

function distanceToSegment({ x, y }, [ax, ay], [bx, by]) {
  const [run, rise] = [bx - ax, by - ay];
  const along = ((x - ax) * run + (y - ay) * rise) / (run ** 2 + rise ** 2 || 1);
  const part = Math.min(Math.max(along, 0), 1);
  return Math.hypot(x - ax - part * run, y - ay - part * rise);
}

// A zone is [place, one end, other end, radius], as in base/clicks.py.
function nearestPlace(point, zones) {
  let [nearest, least] = [undefined, Infinity];
  for (const [place, a, b, radius] of zones) {
    const distance = distanceToSegment(point, a, b);
    if (distance <= radius && distance < least) [nearest, least] = [place, distance];
  }
  return nearest;
}

function render({ model, el }) {
  el.classList.add("rd-targets");
  el.setAttribute("role", "group");
  const buttons = new Map();
  const pointer = makeButton("rd-pointer", () => model.send(pointed));
  let pointed = null;
  let places = new Map();
  let mouse = null; // its last event, while it is over the board

  function makeButton(className, pressed) {
    const button = Object.assign(document.createElement("button"), { className });
    button.addEventListener("click", (event) => {
      // A mouse or a finger has a point, which the sheet looks at. A screen reader's click may have none.
      if (event.detail && (event.clientX || event.clientY)) return;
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
  }

  function movePointer(dx, dy) {
    const [left, top, width, height] = model.get("box");
    const { x, y } = pointed ?? { x: left + width / 2, y: top + height / 2 };
    const within = (value, low, size) => Math.round(Math.min(Math.max(value, low), low + size));
    pointed = { x: within(x + dx, left, width), y: within(y + dy, top, height) };
    const label = model.get("pointer_label").replace("{x}", pointed.x).replace("{y}", pointed.y);
    put(pointer, label, pointed.x, pointed.y);
  }

  // The point of an event in board units, with the lit option that it means, if any.
  function clickOf({ clientX, clientY }) {
    const [left, top, width] = model.get("box");
    const sheet = el.getBoundingClientRect();
    const scale = width / sheet.width;
    const point = { x: left + scale * (clientX - sheet.left), y: top + scale * (clientY - sheet.top) };
    const dots = [...places.values()].map(({ place, x, y }) => [place, [x, y], [x, y], DOT_PIXELS * scale]);
    const [supports = [], ...others] = model.get("zones");
    const meant = [[...dots, ...supports], ...others].map((zones) => nearestPlace(point, zones)).find(Boolean);
    return places.has(meant) ? { ...point, place: meant } : point;
  }

  function showHover() {
    const meant = mouse && clickOf(mouse).place;
    for (const [place, button] of buttons) button.classList.toggle("rd-meant", place === meant);
    el.style.cursor = meant ? "pointer" : "";
  }

  // No button covers a part of another, however narrow the board is.
  function roomFor({ place, x, y }) {
    const others = [...places.values()].filter((other) => other.place !== place);
    const [, , width] = model.get("box");
    return (100 * Math.min(width, ...others.map((other) => Math.hypot(other.x - x, other.y - y)))) / width;
  }

  // Buttons that stay are kept, so that they keep the focus.
  function update() {
    const [, , width, height] = model.get("box");
    el.setAttribute("aria-label", model.get("label"));
    el.style.aspectRatio = `${width} / ${height}`;
    places = new Map(model.get("places").map(([place, x, y]) => [place, { place, x, y }]));
    for (const [place, button] of buttons) {
      if (!places.has(place)) {
        button.remove();
        buttons.delete(place);
      }
    }
    for (const [place, message] of places) {
      if (!buttons.has(place)) {
        buttons.set(place, el.appendChild(makeButton("rd-target", () => model.send(places.get(place)))));
      }
      put(buttons.get(place), place, message.x, message.y);
      buttons.get(place).style.maxWidth = `${roomFor(message)}%`;
    }
    if (!model.get("takes_point")) pointer.remove();
    else if (!el.contains(pointer)) el.append(pointer);
    movePointer(0, 0);
    showHover();
  }

  el.addEventListener("click", (event) => model.send(clickOf(event)));
  for (const type of ["pointermove", "pointerleave"]) {
    el.addEventListener(type, (event) => {
      mouse = type === "pointermove" && event.pointerType !== "touch" ? event : null;
      showHover();
    });
  }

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

  for (const name of ["box", "places", "zones", "takes_point", "label"]) model.on(`change:${name}`, update);
  update();
  model.send({ shown: true });
}

export default { render };
