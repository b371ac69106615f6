// This file has workers turn jobs into bitmaps, and keeps as many as fit, so that playback only has to draw them.
"use strict";

const element = (id) => document.getElementById(id);
const packedText = (id) => element(id).firstChild.data;
const CACHE_BYTES = (navigator.deviceMemory < 8 ? 0.5 : 1.5) * 2 ** 30;
const MAX_WORKERS = 6;

/** A job is one side, or two to subtract, with all that decides how they look. Its `key` names it. */
class Pictures {
  constructor({ width, height, curve, cube }, onReady, onError) {
    this.capacity = Math.max(4, Math.floor(CACHE_BYTES / (4 * width * height)));
    this.tables = { curve: bytesOf(curve), cube };
    this.bitmaps = new Map();
    this.wanted = [];
    this.floats = new Map();
    const source = URL.createObjectURL(
      new Blob([element("pixels").textContent, "serve();"], { type: "text/javascript" }),
    );
    const count = Math.min(Math.max(navigator.hardwareConcurrency || 0, 2), MAX_WORKERS);
    this.workers = Array.from({ length: count }, () => {
      const worker = { thread: new Worker(source), job: null, holds: [] };
      worker.thread.onerror = (event) => onError(event.message ?? "the browser would not start a worker");
      worker.thread.onmessage = ({ data }) => {
        if (data.error) return onError(data.error);
        this.bitmaps.set(worker.job.key, data.bitmap);
        worker.job = null;
        this.dispatch();
        onReady();
      };
      return worker;
    });
  }

  get(job) {
    return this.bitmaps.get(job.key);
  }

  /** The jobs are in order of urgency. Bitmaps that are neither wanted nor `onScreen` go, oldest first, to make room. */
  want(jobs, onScreen, room) {
    this.wanted = jobs.slice(0, this.capacity);
    const keys = new Set(this.wanted.map((job) => job.key));
    let surplus = new Set([...keys, ...this.bitmaps.keys()]).size - Math.min(room, this.capacity);
    for (const [key, bitmap] of this.bitmaps) {
      if (surplus > 0 && !keys.has(key) && !onScreen.includes(bitmap)) {
        bitmap.close();
        this.bitmaps.delete(key);
        surplus--;
      }
    }
    this.dispatch();
  }

  dispatch() {
    for (const job of this.wanted) {
      const idle = this.workers.filter((it) => !it.job);
      if (!idle.length) return;
      if (this.get(job) || this.workers.some((it) => it.job?.key === job.key)) continue;
      const ids = job.sides.flatMap((side) => (side.cube ? [side.image.id, side.cube.id] : [side.image.id]));
      const worker = idle.find((it) => it.holds.includes(ids[0])) ?? idle[0];
      const texts = Object.fromEntries(
        ids.filter((id) => !worker.holds.includes(id)).map((id) => [id, packedText(id)]),
      );
      Object.assign(worker, { job, holds: ids });
      worker.thread.postMessage({ job, tables: this.tables, texts });
    }
  }

  /** Returns the floats of each image, or nothing until `onReady` is called. Only these images' floats are kept. */
  values(images, onReady) {
    this.floats = new Map(images.map((image) => [image.id, this.floats.get(image.id)]));
    for (const image of images) {
      if (this.floats.get(image.id)) continue;
      const entry = {};
      this.floats.set(image.id, entry);
      unpack({ ...image, text: packedText(image.id) })
        .then((planes) => (entry.planes = planes))
        .then(onReady);
    }
    const found = images.map((image) => this.floats.get(image.id).planes);
    return found.every(Boolean) ? found : null;
  }
}
