// The part of the table that is in view: dragged, zoomed, or following the action.
class Camera {
  constructor(svg, size, boards, onTakeOver) {
    Object.assign(this, { svg, size, boards, onTakeOver });
    this.view = this.whole();
    this.pointers = new Map();
    svg.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    svg.addEventListener("pointerdown", (event) => {
      this.pointers.set(event.pointerId, event);
      this.travel = 0;
    });
    addEventListener("pointermove", (event) => this.drag(event));
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, (event) => this.pointers.delete(event.pointerId));
    }
  }

  get screen() {
    const { width, height } = this.svg.getBoundingClientRect();
    return [width || 1, height || 1];
  }

  // Whether the last press was a drag, and so not a click.
  get dragged() {
    return this.travel > 6;
  }

  // A view is its middle, and its scale in pixels to a unit. A hex is 100 units.
  whole() {
    const [[wide, deep], [width, height]] = [this.screen, this.size];
    return { x: width / 2, y: height / 2, scale: Math.min(wide / width, deep / height) };
  }

  show(view) {
    const [wide, deep] = this.screen.map((pixels) => pixels / view.scale);
    this.view = view;
    this.svg.setAttribute("viewBox", [view.x - wide / 2, view.y - deep / 2, wide, deep].join(" "));
  }

  // Go to a view, taking so many milliseconds.
  glide(to, time = 0) {
    cancelAnimationFrame(this.flight);
    const [from, start] = [this.view, performance.now()];
    const step = () => {
      const done = time ? Math.min(1, (performance.now() - start) / time) : 1;
      const part = (key) => from[key] + (to[key] - from[key]) * done * (2 - done);
      this.show({ x: part("x"), y: part("y"), scale: part("scale") });
      if (done < 1) this.flight = requestAnimationFrame(step);
    };
    this.goal = to;
    step();
  }

  // Take in these points, or those on the board that has most, as near as keeps counters legible.
  frame(points, time) {
    const on = ([top, , height]) => points.filter(([, y]) => y >= top && y <= top + height);
    const board = this.boards.reduce((best, it) => (on(it).length > on(best).length ? it : best));
    const [top, width, height] = board;
    const [xs, ys] = [0, 1].map((axis) => on(board).map((point) => point[axis]).sort((a, b) => a - b));
    if (!xs.length) return;
    const [wide, deep] = this.screen;
    const fit = Math.min(wide / (xs.at(-1) - xs[0] + 420), deep / (ys.at(-1) - ys[0] + 420));
    const filled = Math.min(wide / width, deep / (height + 120));
    const [least, most] = filled > 0.36 ? [filled, Math.min(filled, 1)] : [0.3, wide < 600 ? 0.44 : 0.6];
    const scale = Math.min(most, Math.max(least, fit));
    const middle = (all, pixels, now, low, high) => {
      const half = pixels / scale / 2;
      const reach = half - 210;
      if (high - low <= 2 * half) return (low + high) / 2;
      let best = (all[0] + all.at(-1)) / 2;
      if (all.at(-1) - all[0] > 2 * reach + 1) best = all[all.length >> 1];
      else if (time && all[0] > now - reach && all.at(-1) < now + reach) best = now;
      return Math.max(low + half, Math.min(high - half, best));
    };
    const now = this.goal ?? this.view;
    const x = middle(xs, wide, now.x, 0, width + (filled > 0.36 ? 0 : 100));
    const y = middle(ys, deep, now.y, top - 90, top + height + 30);
    this.glide({ x, y, scale }, time);
  }

  // Zoom about a point of the screen, measured from the map's middle, then slide by some pixels.
  move(factor, [aboutX, aboutY] = [0, 0], [byX, byY] = [0, 0]) {
    const { x, y, scale: old } = this.view;
    const scale = Math.max(Math.min(this.whole().scale, old), Math.min(2.5, old * factor));
    const within = (value, most) => Math.max(0, Math.min(most, value));
    this.onTakeOver();
    this.glide({
      x: within(x + aboutX / old - (aboutX + byX) / scale, this.size[0]),
      y: within(y + aboutY / old - (aboutY + byY) / scale, this.size[1]),
      scale,
    });
  }

  fromMiddle({ clientX, clientY }) {
    const { left, top, width, height } = this.svg.getBoundingClientRect();
    return [clientX - left - width / 2, clientY - top - height / 2];
  }

  wheel(event) {
    event.preventDefault();
    this.move(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), this.fromMiddle(event));
  }

  drag(event) {
    const last = this.pointers.get(event.pointerId);
    if (!last) return;
    this.pointers.set(event.pointerId, event);
    const by = [event.clientX - last.clientX, event.clientY - last.clientY];
    const other = [...this.pointers.values()].find((pointer) => pointer !== event);
    const apart = (one) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;
    this.travel += Math.hypot(...by);
    if (other) this.move(apart(event) / apart(last), this.fromMiddle(other));
    else if (this.dragged) this.move(1, [0, 0], by);
  }
}
