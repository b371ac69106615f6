// This file draws the pictures, and lets the pointer zoom, pan and wipe. Lengths are in the screen's own pixels.
"use strict";

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const MAX_ZOOM = 256,
  GRID_ZOOM = 16,
  VALUES_ZOOM = 64,
  WIPE_REACH = 20;
const CHANNEL_COLORS = ["#ff9d94", "#8fe3a0", "#9cc4ff", "#e8e8ea"];

class Stage {
  /** `probe` is the pixel whose values are shown, and `centre` the point of the picture in the middle of the stage. */
  constructor({ width, height }, onChange, onClick) {
    Object.assign(this, { width, height, onChange, canvas: element("canvas"), wipe: 0.5, wiping: true, probe: null });
    this.context = this.canvas.getContext("2d", { alpha: false });
    this.fitted = true;
    this.resize();
    new ResizeObserver(() => (this.resize(), onChange())).observe(element("stage"));
    this.follow(onClick);
  }

  resize() {
    const box = element("stage").getBoundingClientRect();
    this.canvas.width = Math.max(1, Math.round(box.width * devicePixelRatio));
    this.canvas.height = Math.max(1, Math.round(box.height * devicePixelRatio));
    if (this.fitted) this.fit();
  }

  get fittingZoom() {
    return Math.min(this.canvas.width / this.width, this.canvas.height / this.height, MAX_ZOOM);
  }

  get origin() {
    return [
      this.canvas.width / 2 - this.centre[0] * this.zoom,
      this.canvas.height / 2 - this.centre[1] * this.zoom,
    ].map(Math.round);
  }

  /** The wipe divides the part of the picture that can be seen, between these columns of the stage. */
  get span() {
    const [left] = this.origin;
    return [Math.max(left, 0), Math.min(left + this.width * this.zoom, this.canvas.width)];
  }

  /** The wipe lies between two pixels, so that no pixel shows half of each side's values. */
  get split() {
    const [left, right] = this.span,
      [x] = this.pointAt([left + (right - left) * this.wipe, 0]);
    return clamp(Math.round(this.origin[0] + Math.round(x) * this.zoom), 0, this.canvas.width);
  }

  get showsValues() {
    return this.zoom >= VALUES_ZOOM * devicePixelRatio;
  }

  pointAt(spot) {
    return this.origin.map((start, axis) => (spot[axis] - start) / this.zoom);
  }

  /** A small picture is enlarged by a whole number, so that all its pixels are the same size. */
  fit() {
    this.zoom = this.fittingZoom < 2 ? this.fittingZoom : Math.floor(this.fittingZoom);
    this.centre = [this.width / 2, this.height / 2];
    this.fitted = true;
  }

  /** The `anchor`, a point of the picture, stays where it is on the stage. */
  zoomTo(zoom, anchor = this.probe?.map((it) => it + 0.5) ?? this.centre) {
    const earlier = this.zoom;
    this.zoom = clamp(zoom, Math.min(this.fittingZoom, 1) / 2, MAX_ZOOM * devicePixelRatio);
    this.moveTo(anchor.map((at, axis) => at + ((this.centre[axis] - at) * earlier) / this.zoom));
  }

  zoomBy(direction) {
    const power = Math.log2(this.zoom);
    this.zoomTo(2 ** (direction > 0 ? Math.floor(power) + 1 : Math.ceil(power) - 1));
  }

  zoomToValues() {
    if (this.showsValues) return this.fit();
    this.zoomTo(Math.ceil(1.25 * VALUES_ZOOM * devicePixelRatio));
    this.moveProbe(0, 0);
  }

  moveTo([x, y]) {
    this.centre = [clamp(x, 0, this.width), clamp(y, 0, this.height)];
    this.fitted = false;
  }

  /** The picture follows the probe when that would leave the stage. */
  moveProbe(across, down) {
    const [x, y] = this.probe ?? this.centre.map(Math.floor);
    this.probe = [clamp(x + across, 0, this.width - 1), clamp(y + down, 0, this.height - 1)];
    const reach = [this.canvas.width, this.canvas.height].map((side) => Math.max(0, side / 2 / this.zoom - 0.5));
    const centre = this.probe.map((at, axis) =>
      clamp(this.centre[axis], at + 0.5 - reach[axis], at + 0.5 + reach[axis]),
    );
    if (!this.fitted) this.moveTo(centre);
  }

  follow(onClick) {
    const stage = element("stage"),
      spotOf = (event) => {
        const box = stage.getBoundingClientRect();
        return [event.clientX - box.left, event.clientY - box.top].map((it) => it * devicePixelRatio);
      };
    const grabsWipe = ([x]) => this.wiping && (this.fitted || Math.abs(x - this.split) < WIPE_REACH * devicePixelRatio);
    let drag = null;
    stage.onpointerdown = (event) => {
      if (event.button > 1 || event.target.closest("label")) return;
      stage.setPointerCapture(event.pointerId);
      drag = {
        from: spotOf(event),
        centre: this.centre,
        wipes: event.button === 0 && grabsWipe(spotOf(event)),
        moved: false,
      };
      stage.onpointermove(event);
    };
    stage.onpointermove = (event) => {
      const spot = spotOf(event),
        [left, right] = this.span;
      if (drag?.wipes) this.wipe = clamp((spot[0] - left) / (right - left), 0, 1);
      else if (drag && (drag.moved ||= Math.hypot(spot[0] - drag.from[0], spot[1] - drag.from[1]) > 4))
        this.moveTo(drag.centre.map((at, axis) => at - (spot[axis] - drag.from[axis]) / this.zoom));
      const [x, y] = this.pointAt(spot).map(Math.floor);
      if (x >= 0 && x < this.width && y >= 0 && y < this.height) this.probe = [x, y];
      stage.style.cursor = (drag ? drag.wipes : grabsWipe(spot)) ? "ew-resize" : drag?.moved ? "grabbing" : "crosshair";
      this.onChange();
    };
    stage.onpointerup = () => {
      if (drag && !drag.wipes && !drag.moved) onClick();
      drag = null;
    };
    stage.onpointercancel = () => (drag = null);
    stage.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        this.zoomTo(
          this.zoom * 2 ** (-clamp(event.deltaY * (event.deltaMode ? 30 : 1), -150, 150) / 250),
          this.pointAt(spotOf(event)),
        );
        this.onChange();
      },
      { passive: false },
    );
  }

  /** Two bitmaps are drawn on either side of the wipe. `textsAt(part, x, y)` gives a pixel's values, if they are known. */
  draw(bitmaps, textsAt) {
    const { context, canvas, zoom } = this,
      [left, top] = this.origin;
    context.fillStyle = "#0f0f10";
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.imageSmoothingEnabled = zoom < 2 && zoom !== 1;
    const edges = bitmaps.length === 2 ? [0, this.split, canvas.width] : [0, canvas.width];
    for (const [part, bitmap] of bitmaps.entries()) {
      context.save();
      context.beginPath();
      context.rect(edges[part], 0, edges[part + 1] - edges[part], canvas.height);
      context.clip();
      const [x0, y0] = this.pointAt([edges[part], 0]).map((it) => Math.max(0, Math.floor(it) - 1));
      const [x1, y1] = this.pointAt([edges[part + 1], canvas.height]).map((it, axis) =>
        Math.min(axis ? this.height : this.width, Math.ceil(it) + 1),
      );
      if (x1 > x0 && y1 > y0) {
        context.drawImage(
          bitmap,
          x0,
          y0,
          x1 - x0,
          y1 - y0,
          left + x0 * zoom,
          top + y0 * zoom,
          (x1 - x0) * zoom,
          (y1 - y0) * zoom,
        );
        if (zoom >= GRID_ZOOM * devicePixelRatio && !this.fitted) this.drawGrid(x0, y0, x1, y1);
        if (this.showsValues && textsAt) this.drawValues(x0, y0, x1, y1, (x, y) => textsAt(part, x, y));
      }
      context.restore();
    }
    element("wipe").style.left = `${this.split / devicePixelRatio}px`;
    const marker = element("marker"),
      size = Math.max(zoom / devicePixelRatio, 7);
    marker.hidden = !this.probe;
    if (this.probe) {
      const [x, y] = [left, top].map(
        (start, axis) => (start + (this.probe[axis] + 0.5) * zoom) / devicePixelRatio - size / 2,
      );
      Object.assign(marker.style, { left: `${x}px`, top: `${y}px`, width: `${size}px`, height: `${size}px` });
    }
  }

  drawGrid(x0, y0, x1, y1) {
    const { context, zoom } = this,
      [left, top] = this.origin;
    context.fillStyle = "#00000030";
    for (let x = x0; x < x1; x++) context.fillRect(Math.round(left + x * zoom), top + y0 * zoom, 1, (y1 - y0) * zoom);
    for (let y = y0; y < y1; y++) context.fillRect(left + x0 * zoom, Math.round(top + y * zoom), (x1 - x0) * zoom, 1);
  }

  drawValues(x0, y0, x1, y1, textsAt) {
    const { context, zoom } = this,
      [left, top] = this.origin,
      line = Math.min(zoom / 5.6, 17 * devicePixelRatio);
    Object.assign(context, {
      font: `${0.86 * line}px ui-monospace, monospace`,
      textAlign: "center",
      textBaseline: "middle",
    });
    for (let y = y0; y < y1; y++) {
      for (let x = x0; x < x1; x++) {
        const texts = textsAt(x, y),
          across = left + (x + 0.5) * zoom,
          down = top + (y + 0.5) * zoom - (line * texts.length) / 2;
        context.fillStyle = "#000000a0";
        context.fillRect(across - 2.2 * line, down - 0.1 * line, 4.4 * line, line * (texts.length + 0.2));
        for (const [channel, text] of texts.entries()) {
          context.fillStyle = CHANNEL_COLORS[channel];
          context.fillText(text, across, down + (channel + 0.55) * line, 4.2 * line);
        }
      }
    }
  }
}
