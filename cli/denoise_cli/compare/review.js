// This file holds what is being looked at, and ties the controls and the keys to it.
"use strict";

const PREFETCH_DELAY_MS = 250;
const SPARE_BITMAPS = 8;

/** The rest of the file calls `begin` once, and then `add` for each layer of each frame. */
const review = {
  mode: "wipe",
  side: 0,
  index: 0,
  layer: 0,
  channel: null,
  gain: 4,
  /** This is what the stage shows: the frame's index, its layer and its bitmaps. */
  shown: null,
  adjusting: false,

  begin(settings) {
    Object.assign(this, settings, { startingExposure: settings.exposure });
    for (const frame of this.frames) frame.layers = [];
    this.pictures = new Pictures(settings, () => this.update(), (cause) => this.fail(`A picture cannot be shown: ${cause}`));
    this.stage = new Stage(settings, () => this.drawSoon(), () => this.mode === "flip" && this.set({ side: 1 - this.side }));
    this.player = new Player(() => this.advance());
    element("view").append(new Option("Plain sRGB"), ...this.views.map((name) => new Option(name)));
    this.view = this.views.indexOf(this.view);
    element("view").disabled = !this.views.length;
    element("size").textContent = `${this.width} × ${this.height}`;
    element("transport").hidden = this.frames.length === 1;
    element("frame").max = this.frames.length - 1;
    Object.assign(element("exposure"), { min: Math.min(-10, Math.floor(this.exposure)), max: Math.max(10, Math.ceil(this.exposure)) });
    this.connect();
  },

  add(index, layer) {
    this.frames[index].layers.push(layer);
    this.frames[index].jobs = null;
    if (index === 0) element("layer").append(new Option(layer.label));
    element("layer").disabled = element("layer").length < 2;
    this.update();
  },

  fail(message) {
    Object.assign(element("message"), { textContent: message, hidden: false });
    this.failed = true;
  },

  /** Each change of exposure outdates every bitmap, so other frames wait until the user has settled. */
  set(changes) {
    Object.assign(this, changes);
    if (!("index" in changes)) for (const frame of this.frames) frame.jobs = null;
    if ("exposure" in changes) {
      this.adjusting = true;
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.set({ adjusting: false }), PREFETCH_DELAY_MS);
    }
    this.update();
  },

  /** A picture that was made for a display has had its view, and the exposure that the page starts with. */
  jobsOf(frame) {
    const sides = frame.layers[this.layer]?.sides.map(({ image, encoded, matrix, cubes }) => {
      return { image, matrix, cube: cubes[this.view], gain: 2 ** (this.exposure - (encoded ? this.startingExposure : 0)) };
    });
    const jobs = !sides ? [] : this.mode === "difference" ? [{ sides, gain: this.gain }] : sides.map((side) => ({ sides: [side] }));
    return jobs.map((job) => ({ ...job, channel: this.channel })).map((job) => ({ ...job, key: JSON.stringify(job) }));
  },

  isReady(jobs) {
    return jobs.length > 0 && jobs.every((job) => this.pictures.get(job));
  },

  update() {
    const all = this.frames.map((frame) => (frame.jobs ??= this.jobsOf(frame))), jobs = all[this.index];
    if (this.isReady(jobs)) {
      const layer = this.frames[this.index].layers[this.layer];
      this.shown = { index: this.index, layer, bitmaps: jobs.map((job) => this.pictures.get(job)) };
    }
    const waits = this.adjusting || (document.readyState === "loading" && !this.player.playing);
    const wanted = waits ? jobs : [...all.slice(this.index), ...all.slice(0, this.index)].flat();
    this.pictures.want(wanted, this.shown?.bitmaps ?? [], 3 * this.frames.length + SPARE_BITMAPS);
    this.ready = all.map((it) => this.isReady(it));
    this.drawSoon();
  },

  advance() {
    const index = (this.index + 1) % this.frames.length;
    if (!this.ready[index]) return false;
    this.set({ index });
    this.draw();
    return true;
  },

  step(index) {
    this.player.toggle(false);
    this.set({ index: (index + this.frames.length) % this.frames.length });
  },

  play() {
    if (this.frames.length > 1) this.player.toggle();
    this.update();
  },

  drawSoon() {
    this.request ||= requestAnimationFrame(() => this.draw());
  },

  draw() {
    this.request = cancelAnimationFrame(this.request);
    const { shown, stage } = this, busy = !this.ready?.[this.index];
    stage.wiping = this.mode === "wipe";
    this.showControls();
    element("stage").ariaBusy = busy;
    if (!shown) return;
    element("message").hidden = !this.failed;
    const wantsValues = !this.player.playing && !busy && (stage.probe || stage.showsValues);
    const values = wantsValues && this.pictures.values(shown.layer.sides.map((it) => it.image), () => this.drawSoon());
    const flipped = this.mode === "flip" && shown.bitmaps.length === 2;
    const textsAt = (part, x, y) => this.textsAt(values, this.mode === "difference" ? 2 : flipped ? this.side : part, x, y);
    stage.draw(flipped ? [shown.bitmaps[this.side]] : shown.bitmaps, values && textsAt);
    this.showFrame(values);
  },

  /** Rows 0 and 1 are the sides, and row 2 is how far B is above A. A side without alpha is solid. */
  textsAt(values, row, x, y) {
    const channels = values.some((planes) => planes[3]) ? [0, 1, 2, 3] : [0, 1, 2];
    return channels.map((channel) => {
      const [a, b] = values.map((planes) => planes[channel]?.[y * this.width + x] ?? 1), value = [a, b, b - a][row];
      const size = Math.abs(value), isPlain = size >= 1e-3 && size < 10 ** this.digits;
      if (value === 0 || !Number.isFinite(value)) return String(value).replace("Infinity", "inf");
      return isPlain ? value.toPrecision(this.digits) : value.toExponential(this.digits - 1);
    });
  },

  showFrame(values) {
    const { index, layer } = this.shown, { probe } = this.stage;
    for (const [side, name] of this.frames[index].names.entries()) show(`name-${side}`, name);
    show("psnr", layer.psnr === null ? "equal" : `${layer.psnr.toFixed(2)} dB`);
    show("ssim", layer.ssim.toFixed(4));
    show("position", probe ? `x ${probe[0]}  y ${probe[1]}` : "Point at a pixel");
    for (const row of [0, 1, 2]) {
      const texts = values && probe ? this.textsAt(values, row, ...probe) : [];
      for (const [channel, cell] of element(`values-${row}`).querySelectorAll("span").entries()) show(cell, texts[channel] ?? "");
    }
  },

  showControls() {
    const { player, frames } = this, signed = (it) => (it > 0 ? "+" : it < 0 ? "−" : "") + Math.abs(it).toFixed(2);
    document.body.dataset.mode = this.mode;
    document.body.dataset.side = this.side;
    for (const button of element("modes").children) button.ariaPressed = button.value === this.mode;
    for (const button of element("channels").children) button.ariaPressed = button.value === String(this.channel);
    element("layer").selectedIndex = this.layer;
    element("view").selectedIndex = this.view + 1;
    element("exposure").value = this.exposure;
    element("gain").value = this.gain;
    show("stops", signed(this.exposure));
    show("zoom", `${Math.round(100 * this.stage.zoom)}%`);
    if (frames.length === 1) return;
    element("play").ariaLabel = player.playing ? "Pause" : "Play";
    Object.assign(element("frame"), { value: this.index, ariaValueText: `frame ${frames[this.index].number}` });
    show("number", frames[this.index].number);
    const slow = player.playing && player.actualRate !== null && player.actualRate < 0.95 * player.rate;
    const ready = this.ready?.filter(Boolean).length ?? 0;
    show("progress", slow ? `at ${player.actualRate.toFixed(1)} fps` : `${ready} of ${frames.length} ready`);
    drawTimeline(frames.map((frame) => frame.layers[this.layer]?.psnr), this.ready ?? [], this.index);
  },

  connect() {
    const { stage } = this, exposure = element("exposure"), help = element("help");
    const expose = (stops) => this.set({ exposure: clamp(stops, +exposure.min, +exposure.max) });
    const cycled = (id, step) => (element(id).selectedIndex + step + element(id).length) % element(id).length;
    const choose = (mode) => this.set({ mode, side: mode === "flip" && this.mode === "flip" ? 1 - this.side : this.side });
    const isolate = (channel) => () => this.set({ channel: this.channel === channel ? null : channel });
    const moveWipe = (step) => () => ((stage.wipe = clamp(stage.wipe + step, 0, 1)), choose("wipe"));
    const keys = {
      w: () => choose("wipe"),
      f: () => choose("flip"),
      d: () => choose("difference"),
      1: () => this.set({ mode: "flip", side: 0 }),
      2: () => this.set({ mode: "flip", side: 1 }),
      ",": moveWipe(-0.05),
      ".": moveWipe(0.05),
      r: isolate(0),
      g: isolate(1),
      b: isolate(2),
      a: isolate(3),
      l: (back) => this.set({ layer: cycled("layer", back ? -1 : 1) }),
      v: (back) => this.set({ view: cycled("view", back ? -1 : 1) - 1 }),
      e: () => expose(this.startingExposure),
      arrowup: (shift) => (shift ? stage.moveProbe(0, -stride()) : expose(this.exposure + 0.5)),
      arrowdown: (shift) => (shift ? stage.moveProbe(0, stride()) : expose(this.exposure - 0.5)),
      arrowleft: (shift) => (shift ? stage.moveProbe(-stride(), 0) : this.step(this.index - 1)),
      arrowright: (shift) => (shift ? stage.moveProbe(stride(), 0) : this.step(this.index + 1)),
      home: () => this.step(0),
      end: () => this.step(-1),
      " ": () => this.play(),
      "+": () => stage.zoomBy(1),
      "=": () => stage.zoomBy(1),
      "-": () => stage.zoomBy(-1),
      0: () => stage.fit(),
      p: () => stage.zoomTo(1),
      z: () => stage.zoomToValues(),
      "?": () => (help.open ? help.close() : help.showModal()),
    };
    const stride = () => Math.ceil((GRID_ZOOM * devicePixelRatio) / stage.zoom);
    const press = (key, shift) => (keys[key](shift), this.drawSoon());

    document.onkeydown = (event) => {
      // A control that has the focus keeps the keys that work it.
      const key = event.key.toLowerCase(), tag = event.target.tagName;
      const taken = key === " " ? tag === "BUTTON" || tag === "SELECT" : key.length > 1 && (tag === "INPUT" || tag === "SELECT");
      if (!Object.hasOwn(keys, key) || taken || event.ctrlKey || event.metaKey || event.altKey || (help.open && key !== "?")) return;
      event.preventDefault();
      press(key, event.shiftKey);
    };
    // After the pointer has worked a control, the keys go back to the picture.
    let byPointer = false;
    addEventListener("pointerdown", () => (byPointer = true), true);
    addEventListener("keydown", () => (byPointer = false), true);
    addEventListener("change", () => byPointer && element("stage").focus());
    addEventListener("click", (event) => byPointer && event.target.closest("button") && !help.open && element("stage").focus());

    for (const button of document.querySelectorAll("[data-key]")) button.onclick = () => press(button.dataset.key, false);
    for (const button of element("modes").children) button.onclick = () => choose(button.value);
    for (const button of element("channels").children) button.onclick = () => this.set({ channel: JSON.parse(button.value) });
    element("layer").onchange = ({ target }) => this.set({ layer: target.selectedIndex });
    element("view").onchange = ({ target }) => this.set({ view: target.selectedIndex - 1 });
    element("gain").onchange = ({ target }) => this.set({ gain: +target.value });
    element("rate").onchange = ({ target }) => Object.assign(this.player, { rate: +target.value, times: [] });
    element("frame").oninput = ({ target }) => this.step(target.valueAsNumber);
    element("track").onpointerdown = element("track").onpointermove = (event) => {
      if (event.buttons !== 1) return;
      const box = element("track").getBoundingClientRect(), count = this.frames.length;
      element("track").setPointerCapture(event.pointerId);
      this.step(clamp(Math.floor((count * (event.clientX - box.left)) / box.width), 0, count - 1));
    };
    exposure.oninput = () => expose(exposure.valueAsNumber);
  },
};

/** Text is only ever set as text, and only if it has changed, which spares the browser a layout in each frame. */
function show(target, text) {
  const node = typeof target === "string" ? element(target) : target;
  if (node.textContent !== String(text)) node.textContent = text;
}

addEventListener("DOMContentLoaded", () => {
  if (!element("end")) review.fail("This file was cut short, so some pictures are missing. Ask for it again.");
  if (review.frames) review.update();
});
