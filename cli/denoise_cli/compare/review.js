// This file holds what is being looked at, and shows it.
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
    this.pictures = new Pictures(
      settings,
      () => this.update(),
      (cause) => this.fail(`A picture cannot be shown: ${cause}`),
    );
    this.stage = new Stage(
      settings,
      () => this.drawSoon(),
      () => this.mode === "flip" && this.set({ side: 1 - this.side }),
    );
    this.player = new Player(() => this.advance());
    element("view").append(new Option("Plain sRGB"), ...this.views.map((name) => new Option(name)));
    this.view = this.views.indexOf(this.view);
    element("view").disabled = !this.views.length;
    element("size").textContent = `${this.width} × ${this.height}`;
    element("transport").hidden = this.frames.length === 1;
    element("frame").max = this.frames.length - 1;
    Object.assign(element("exposure"), {
      min: Math.min(-10, Math.floor(this.exposure)),
      max: Math.max(10, Math.ceil(this.exposure)),
    });
    connect(this);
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
      return {
        image,
        matrix,
        cube: cubes[this.view],
        gain: 2 ** (this.exposure - (encoded ? this.startingExposure : 0)),
      };
    });
    const jobs = !sides
      ? []
      : this.mode === "difference"
        ? [{ sides, gain: this.gain }]
        : sides.map((side) => ({ sides: [side] }));
    return jobs.map((job) => ({ ...job, channel: this.channel })).map((job) => ({ ...job, key: JSON.stringify(job) }));
  },

  isReady(jobs) {
    return jobs.length > 0 && jobs.every((job) => this.pictures.get(job));
  },

  update() {
    const all = this.frames.map((frame) => (frame.jobs ??= this.jobsOf(frame))),
      jobs = all[this.index];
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
    const { shown, stage } = this,
      busy = !this.ready?.[this.index];
    stage.wiping = this.mode === "wipe";
    this.showControls();
    element("stage").ariaBusy = busy;
    if (!shown) return;
    element("message").hidden = !this.failed;
    const wantsValues = !this.player.playing && !busy && (stage.probe || stage.showsValues);
    const values =
      wantsValues &&
      this.pictures.values(
        shown.layer.sides.map((it) => it.image),
        () => this.drawSoon(),
      );
    const flipped = this.mode === "flip" && shown.bitmaps.length === 2;
    const textsAt = (part, x, y) =>
      this.textsAt(values, this.mode === "difference" ? 2 : flipped ? this.side : part, x, y);
    stage.draw(flipped ? [shown.bitmaps[this.side]] : shown.bitmaps, values && textsAt);
    this.showFrame(values);
  },

  /** Rows 0 and 1 are the sides, and row 2 is how far B is above A. A side without alpha is solid. */
  textsAt(values, row, x, y) {
    const channels = values.some((planes) => planes[3]) ? [0, 1, 2, 3] : [0, 1, 2];
    return channels.map((channel) => {
      const [a, b] = values.map((planes) => planes[channel]?.[y * this.width + x] ?? 1),
        value = [a, b, b - a][row];
      const size = Math.abs(value),
        isPlain = size >= 1e-3 && size < 10 ** this.digits;
      if (value === 0 || !Number.isFinite(value)) return String(value).replace("Infinity", "inf");
      return isPlain ? value.toPrecision(this.digits) : value.toExponential(this.digits - 1);
    });
  },

  showFrame(values) {
    const { index, layer } = this.shown,
      { probe } = this.stage;
    for (const [side, name] of this.frames[index].names.entries()) show(`name-${side}`, name);
    show("psnr", layer.psnr === null ? "equal" : `${layer.psnr.toFixed(2)} dB`);
    show("ssim", layer.ssim.toFixed(4));
    show("position", probe ? `x ${probe[0]}  y ${probe[1]}` : "Point at a pixel");
    for (const row of [0, 1, 2]) {
      const texts = values && probe ? this.textsAt(values, row, ...probe) : [];
      for (const [channel, cell] of element(`values-${row}`).querySelectorAll("span").entries())
        show(cell, texts[channel] ?? "");
    }
  },

  showControls() {
    const { player, frames } = this,
      signed = (it) => (it > 0 ? "+" : it < 0 ? "−" : "") + Math.abs(it).toFixed(2);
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
    drawTimeline(
      frames.map((frame) => frame.layers[this.layer]?.psnr),
      this.ready ?? [],
      this.index,
    );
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
