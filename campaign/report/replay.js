// Plays the frames of replay_reel.py. Words reach the page only as text nodes.
const $ = (id) => document.getElementById(id);
const reel = JSON.parse($("reel").textContent);
const { frames, sides } = reel;
const last = frames.length - 1;
const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
const SKIES = { clear: "#f1dc94", rain: "#7fb0dd", fog: "#c9ccd0", snow: "#ffffff", mud: "#bd9468" };
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const BURST = `M${Array.from({ length: 24 }, (_, n) =>
  [Math.sin, Math.cos].map((part) => part((n * Math.PI) / 12) * (n % 2 ? 56 : 80)),
).join(" ")}z`;

const state = new Map();
const nodes = new Map();
let at = -1;
let timer = null;
let following = true;
let opened = null;
const camera = new Camera($("map"), reel.size, reel.boards, () => follow(false));

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS($("map").namespaceURI, tag), attributes, children);
const dark = (side) => sides[side]?.[2] ?? "#5c523c";
const sky = (weather) => SKIES[weather] ?? "#c9b3dc";
const uses = (parts) => parts.map((part) => svg("use", { href: `#part${part}` }));

// The table

// A group for each layer. Those below 0 are ground, and lie under the map's names.
const tiers = [...new Set(frames.flatMap(({ changes = [] }) => changes.map((change) => change[4] ?? 0)))]
  .sort((a, b) => a - b)
  .map((layer) => [layer, $(layer < 0 ? "ground" : "sprites").appendChild(svg("g", {}))]);

function wind(to) {
  if (to < at) {
    state.clear();
    at = -1;
  }
  while (at < to) {
    for (const [key, place, x, y, layer, look] of frames[++at].changes ?? []) {
      if (look === undefined) state.delete(key);
      else state.set(key, { key, place: reel.places[place], x, y, layer, look });
    }
  }
}

const fromBottom = () => [...state.values()].sort((a, b) => a.layer - b.layer || a.key - b.key);
const onBoard = ({ y }) => reel.boards.some(([top, , height]) => y >= top && y <= top + height);

function drawSprite(sprite, time) {
  const [caption, scale, ...parts] = reel.looks[sprite.look];
  const { node, was } = nodes.get(sprite.key) ?? { node: svg("g", {}) };
  const where = ({ x, y }) => `translate(${x}px, ${y}px) scale(${scale})`;
  if (was !== sprite) {
    node.replaceChildren(svg("title", {}, `${caption} (${sprite.place})`), ...uses(parts));
    node.dataset.place = sprite.place;
    node.style.transform = where(sprite);
    if (time && was && onBoard(was) && onBoard(sprite) && node.isConnected) {
      node.animate({ transform: [where(was), where(sprite)] }, { duration: time, easing: "ease-out" });
    }
  }
  nodes.set(sprite.key, { node, was: sprite });
  return node;
}

function drawTrail([side, stroke, x, y, toX, toY]) {
  const short = 1 - 48 / Math.hypot(toX - x, toY - y);
  const [dx, dy] = [(toX - x) * short, (toY - y) * short];
  return svg("path", {
    d: `M${x} ${y}q${dx / 2 + dy / 10} ${dy / 2 - dx / 10} ${dx} ${dy}`,
    stroke: dark(side),
    opacity: 0.75,
    "stroke-dasharray": ["none", "10 14", "0 15"][stroke],
    "marker-end": `url(#head${side})`,
  });
}

function drawTarget({ target, roll }) {
  if (!target) return [];
  const look = reel.areas.includes(roll.place)
    ? { d: "M-183-103h366v206h-366z", "stroke-width": 12 }
    : { d: BURST, fill: "#ffd21f", "stroke-width": 6 };
  return [svg("path", { ...look, stroke: "#d8160b", transform: `translate(${target})` })];
}

function drawLoss([x, y]) {
  const d = `M${x - 48} ${y - 48}l26 26m0-26l-26 26`;
  return [["#fff", 13], ["#17130e", 7]].map(([stroke, width]) => svg("path", { d, stroke, "stroke-width": width }));
}

function drawScan([side, x, y]) {
  const d = "M-64 0a64 64 0 1 0 128 0a64 64 0 1 0-128 0M0-88v44M0 88v-44M-88 0h44M88 0h-44";
  const pen = ([stroke, width]) => svg("path", { d, stroke, "stroke-width": width, transform: `translate(${x} ${y})` });
  return [["#fff", 12], [dark(side), 6]].map(pen);
}

// Only what is out of order is moved: a browser lays out afresh every node that it is given.
function arrange(group, wanted) {
  const kept = new Set(wanted);
  for (const node of [...group.children]) if (!kept.has(node)) node.remove();
  let next = group.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else group.insertBefore(node, next);
  }
}

function drawSprites(time) {
  const all = fromBottom();
  for (const [layer, group] of tiers) {
    arrange(group, all.filter((sprite) => sprite.layer === layer).map((sprite) => drawSprite(sprite, time)));
  }
}

function drawStack() {
  const stack = fromBottom().reverse().filter((sprite) => sprite.place === opened);
  const row = ({ look }) => {
    const [caption, , ...parts] = reel.looks[look];
    return html("p", {}, svg("svg", { viewBox: "-56 -56 112 112" }, ...uses(parts)), caption);
  };
  $("stack").hidden = !stack.length;
  $("stack").replaceChildren(html("h2", {}, opened ?? ""), ...stack.map(row));
}

// The words

function drawDie(die) {
  const pip = (n) => svg("circle", { cx: (n % 3) * 10 - 10, cy: Math.floor(n / 3) * 10 - 10, r: 3.6 });
  const face = PIPS[die - 1]?.map(pip) ?? [svg("text", { y: 7, "font-size": 20, "text-anchor": "middle" }, die)];
  const cube = svg("rect", { x: -19, y: -19, width: 38, height: 38, rx: 7, fill: "#b3261a" });
  $("die").setAttribute("aria-label", die);
  $("die").replaceChildren(cube, svg("g", { fill: "#fff" }, ...face));
}

function tellRoll(roll) {
  $("roll").hidden = !roll;
  if (!roll) return;
  const who = [sides[roll.side]?.[0], roll.place].filter(Boolean).join(" in ");
  $("roll").style.setProperty("--side", dark(roll.side));
  $("roll").firstElementChild.textContent = [who, roll.forces].filter(Boolean).join(": ");
  $("odds").textContent = roll.odds;
  $("result").textContent = roll.result;
  if (roll.die !== null) drawDie(roll.die);
  $("odds").parentNode.hidden = !roll.odds;
  $("die").parentNode.hidden = roll.die === null;
}

function tellTally() {
  const named = ([name, light]) =>
    html("th", { style: `background:${light}`, title: name }, sides.length > 3 ? name.slice(0, sides.length > 5 ? 2 : 3) : name);
  const cells = (row) =>
    reel.tallies[at].slice(row * sides.length, (row + 1) * sides.length)
      .map((count) => html("td", { class: count ? "" : "none" }, count));
  $("tally").replaceChildren(
    html("tr", {}, html("th", {}), ...sides.map(named)),
    ...reel.rows.map((name, row) => html("tr", {}, html("th", {}, name), ...cells(row))),
  );
}

function tell({ date, time = "", weather = "", headline, lines = [], roll }) {
  const line = ([side, routine, words]) =>
    html("li", { class: routine ? "routine" : "", style: `--side:${dark(side)}` }, words);
  $("date").textContent = date;
  $("time").textContent = time;
  $("weather").textContent = weather;
  $("weather").style.background = sky(weather);
  $("headline").textContent = headline ?? (lines.length ? "" : "All is quiet.");
  $("about").hidden = at > 0;
  $("lines").replaceChildren(...lines.map(line));
  $("story").scrollTop = 0;
  $("scrub").value = at;
  $("scrub").setAttribute("aria-valuetext", `${date} ${time}`);
  tellRoll(roll);
  tellTally();
}

// The timeline

function drawTimeline() {
  const bar = (n, y, height, fill, width) => svg("rect", { x: n - width / 2, y, width, height, fill });
  $("scrub").max = last;
  $("ticks").setAttribute("viewBox", `0 0 ${last} 30`);
  frames.forEach(({ weather, roll, losses, headline }, n) => {
    if (weather) $("ticks").append(bar(n, 25, 5, sky(weather), 1.2));
    const [height, width] = [losses ? 20 : 11, Math.min(0.7, last / 200)];
    if (roll) $("ticks").append(bar(n, 23 - height, height, sides[roll.side]?.[1] ?? "#ddd", width));
    if (headline && n > 0 && n < last) $("ticks").append(bar(n, 0, 30, "#ffd21f", last / 300));
  });
}

function labelTimeline() {
  const width = $("dates").clientWidth;
  let free = 0;
  $("dates").replaceChildren();
  frames.forEach(({ date }, n) => {
    const [left, room] = [(n / last) * width, date.length * 7 + 24];
    if (date === frames[n - 1]?.date || left < free || left + room - 24 > width) return;
    $("dates").append(html("span", { style: `left:${left}px` }, date));
    free = left + room;
  });
}

// Going from frame to frame

const pause = () => (frames[at].roll ? 1500 : frames[at].lines ? 950 : 350) / $("speed").value;

function aim(time) {
  const everyone = () => [...state.values()].filter(onBoard).map(({ x, y }) => [x, y]);
  const points = at === 0 ? [] : frames[at].focus ?? (time && at < last ? null : everyone());
  if (points?.length) camera.frame(points, time);
  else if (points) camera.glide(camera.whole(), time);
}

function go(to) {
  const from = at;
  wind(Math.max(0, Math.min(last, to)));
  const time = calm || from < 0 || Math.abs(at - from) > 1 ? 0 : Math.min(500, pause() * 0.6);
  drawSprites(time);
  $("trails").replaceChildren(...drawTarget(frames[at]), ...(frames[at].trails ?? []).map(drawTrail));
  const { losses = [], scans = [] } = frames[at];
  $("marks").replaceChildren(...scans.flatMap(drawScan), ...losses.flatMap(drawLoss));
  drawStack();
  tell(frames[at]);
  if (following) aim(time);
}

function play(on) {
  clearTimeout(timer);
  timer = on && at < last ? setTimeout(() => (go(at + 1), play(true)), pause()) : null;
  $("play").querySelector("path").setAttribute("d", timer ? "M7 5h4v14H7zM13 5h4v14h-4z" : "M8 5v14l11-7z");
  // The address keeps the frame, so that a link to the page opens at the same moment.
  clearTimeout(play.noting);
  if (!timer) play.noting = setTimeout(() => history.replaceState(null, "", `#${at}`), 300);
}

function stopAt(to) {
  go(to);
  play(false);
}

// Stop at the next frame in a direction that passes a test, if there is one.
function seek(direction, test) {
  let n = at + direction;
  while (frames[n] && !test(frames[n], frames[n - 1])) n += direction;
  if (frames[n]) stopAt(n);
}

function follow(on) {
  following = on;
  $("follow").setAttribute("aria-pressed", on);
  if (on) aim(0);
}

function inspect(place) {
  opened = place;
  drawStack();
}

const actions = {
  play() {
    if (at === last) go(0);
    play(!timer);
  },
  back: () => stopAt(at - 1),
  on: () => stopAt(at + 1),
  earlier: () => seek(-1, (frame) => frame.roll),
  later: () => seek(1, (frame) => frame.roll),
  closer: () => camera.move(1.4),
  further: () => camera.move(1 / 1.4),
  whole() {
    follow(false);
    camera.glide(camera.whole());
  },
  follow: () => follow(!following),
};
const newDate = (frame, before) => frame.date !== before?.date;
const keys = {
  " ": actions.play,
  arrowleft: ({ shiftKey }) => (shiftKey ? seek(-1, newDate) : actions.back()),
  arrowright: ({ shiftKey }) => (shiftKey ? seek(1, newDate) : actions.on()),
  home: () => stopAt(0),
  end: () => stopAt(last),
  p: actions.earlier,
  n: actions.later,
  "+": actions.closer,
  "=": actions.closer,
  "-": actions.further,
  0: actions.whole,
  f: actions.follow,
  escape: () => inspect(null),
};
const linked = () => parseInt(location.hash.slice(1), 10) || 0;

for (const [id, action] of Object.entries(actions)) {
  $(id).addEventListener("click", (event) => {
    // After a mouse click, Space should play, and not press this button again.
    if (event.detail) $(id).blur();
    action();
  });
}
addEventListener("keydown", (event) => {
  const action = keys[event.key.toLowerCase()];
  const own = event.target.matches?.(event.key === " " ? "button, summary, select" : "select");
  if (!action || own || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action(event);
});
$("scrub").addEventListener("input", () => stopAt(Number($("scrub").value)));
$("speed").addEventListener("change", () => play(Boolean(timer)));
$("map").addEventListener("click", ({ target }) => {
  if (!camera.dragged) inspect(target.closest("[data-place]")?.dataset.place ?? null);
});
addEventListener("hashchange", () => stopAt(linked()));
addEventListener("resize", () => {
  labelTimeline();
  if (following) aim(0);
  else camera.glide(camera.view);
});

drawTimeline();
go(linked());
labelTimeline();
follow(true);
