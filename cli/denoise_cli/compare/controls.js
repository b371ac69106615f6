// This file ties the keys and the controls to the review.
"use strict";

function connect(review) {
  const { stage } = review,
    exposure = element("exposure"),
    help = element("help");
  const expose = (stops) => review.set({ exposure: clamp(stops, +exposure.min, +exposure.max) });
  // A list shows its choice only once the page is drawn, so quick keys must step from the review's own.
  const cycled = (id, index, back) => (index + (back ? -1 : 1) + element(id).length) % element(id).length;
  const choose = (mode) =>
    review.set({ mode, side: mode === "flip" && review.mode === "flip" ? 1 - review.side : review.side });
  const isolate = (channel) => () => review.set({ channel: review.channel === channel ? null : channel });
  const moveWipe = (step) => () => ((stage.wipe = clamp(stage.wipe + step, 0, 1)), choose("wipe"));
  const keys = {
    w: () => choose("wipe"),
    f: () => choose("flip"),
    d: () => choose("difference"),
    1: () => review.set({ mode: "flip", side: 0 }),
    2: () => review.set({ mode: "flip", side: 1 }),
    ",": moveWipe(-0.05),
    ".": moveWipe(0.05),
    r: isolate(0),
    g: isolate(1),
    b: isolate(2),
    a: isolate(3),
    l: (back) => review.set({ layer: cycled("layer", review.layer, back) }),
    v: (back) => review.set({ view: cycled("view", review.view + 1, back) - 1 }),
    e: () => expose(review.startingExposure),
    arrowup: (shift) => (shift ? stage.moveProbe(0, -stride()) : expose(review.exposure + 0.5)),
    arrowdown: (shift) => (shift ? stage.moveProbe(0, stride()) : expose(review.exposure - 0.5)),
    arrowleft: (shift) => (shift ? stage.moveProbe(-stride(), 0) : review.step(review.index - 1)),
    arrowright: (shift) => (shift ? stage.moveProbe(stride(), 0) : review.step(review.index + 1)),
    home: () => review.step(0),
    end: () => review.step(-1),
    " ": () => review.play(),
    "+": () => stage.zoomBy(1),
    "=": () => stage.zoomBy(1),
    "-": () => stage.zoomBy(-1),
    0: () => stage.fit(),
    p: () => stage.zoomTo(1),
    z: () => stage.zoomToValues(),
    "?": () => (help.open ? help.close() : help.showModal()),
  };
  const stride = () => Math.ceil((GRID_ZOOM * devicePixelRatio) / stage.zoom);
  const press = (key, shift) => (keys[key](shift), review.drawSoon());

  document.onkeydown = (event) => {
    // A control that has the focus keeps the keys that work it.
    const key = event.key.toLowerCase(),
      tag = event.target.tagName;
    const taken =
      key === " " ? tag === "BUTTON" || tag === "SELECT" : key.length > 1 && (tag === "INPUT" || tag === "SELECT");
    if (
      !Object.hasOwn(keys, key) ||
      taken ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      (help.open && key !== "?")
    )
      return;
    event.preventDefault();
    press(key, event.shiftKey);
  };
  // After the pointer has worked a control, the keys go back to the picture.
  let byPointer = false;
  addEventListener("pointerdown", () => (byPointer = true), true);
  addEventListener("keydown", () => (byPointer = false), true);
  addEventListener("change", () => byPointer && element("stage").focus());
  addEventListener(
    "click",
    (event) => byPointer && event.target.closest("button") && !help.open && element("stage").focus(),
  );

  for (const button of document.querySelectorAll("[data-key]")) button.onclick = () => press(button.dataset.key, false);
  for (const button of element("modes").children) button.onclick = () => choose(button.value);
  for (const button of element("channels").children)
    button.onclick = () => review.set({ channel: JSON.parse(button.value) });
  element("layer").onchange = ({ target }) => review.set({ layer: target.selectedIndex });
  element("view").onchange = ({ target }) => review.set({ view: target.selectedIndex - 1 });
  element("gain").onchange = ({ target }) => review.set({ gain: +target.value });
  element("rate").onchange = ({ target }) => Object.assign(review.player, { rate: +target.value, times: [] });
  element("frame").oninput = ({ target }) => review.step(target.valueAsNumber);
  element("track").onpointerdown = element("track").onpointermove = (event) => {
    if (event.buttons !== 1) return;
    const box = element("track").getBoundingClientRect(),
      count = review.frames.length;
    element("track").setPointerCapture(event.pointerId);
    review.step(clamp(Math.floor((count * (event.clientX - box.left)) / box.width), 0, count - 1));
  };
  exposure.oninput = () => expose(exposure.valueAsNumber);
}
