// This file plays a sequence, and draws its timeline.
"use strict";

/** Playback waits for a frame that is not ready and never skips one, since a skipped frame would hide flicker. */
class Player {
  /** `advance` shows the next frame if it is ready, and says whether it was. */
  constructor(advance) {
    Object.assign(this, { advance, playing: false, rate: 24, times: [] });
  }

  toggle(playing = !this.playing) {
    cancelAnimationFrame(this.request);
    Object.assign(this, { playing, times: [], due: performance.now() });
    if (playing) this.request = requestAnimationFrame((now) => this.tick(now));
  }

  tick(now) {
    this.request = requestAnimationFrame((time) => this.tick(time));
    if (now < this.due - 2 || !this.advance()) return; // The screen's clock may be early by a little.
    const period = 1000 / this.rate;
    this.due = (now - this.due > period ? now : this.due) + period;
    this.times = [...this.times.slice(-this.rate), now];
  }

  /** The rate that is being reached, once there are enough frames to tell. */
  get actualRate() {
    const { times } = this;
    return times.length > 5 ? (1000 * (times.length - 1)) / (times.at(-1) - times[0]) : null;
  }
}

/** Each frame is a bar, which is taller the more its two pictures differ, and dim until it is ready to play. */
function drawTimeline(psnrs, ready, current) {
  const canvas = element("bars"),
    context = canvas.getContext("2d");
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((it) => Math.round(it * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.clearRect(0, 0, width, height);
  const errors = psnrs.map((psnr) => (psnr == null ? 0 : 10 ** (-psnr / 20))),
    largest = Math.max(...errors) || 1;
  const step = width / errors.length,
    gap = step > 5 ? devicePixelRatio : 0;
  for (const [index, error] of errors.entries()) {
    const tall = height * (0.15 + (0.85 * error) / largest);
    context.fillStyle = index === current ? "#f2f2f4" : ready[index] ? "#566274" : "#2a2d33";
    context.fillRect(
      Math.round(index * step),
      height - tall,
      Math.max(1, Math.round((index + 1) * step) - Math.round(index * step) - gap),
      tall,
    );
  }
}
