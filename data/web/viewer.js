"use strict";
// Plays a scene on a canvas. src/report/scene_data.rs describes the data.
{
  /**
   * @typedef {[number, string]} Packed A layout's place, and the digits of its numbers.
   * @typedef {{color: string, fill: number, stroke: number, words: string[], off: boolean}} Tag
   * @typedef {{tags: Tag[], texts: string[], layouts: number[][], backdrop: Packed, mirrored: boolean | null,
   *   shots: [number, string, string, Packed][], runs: [number, number, number, boolean][]}} Scene
   * @typedef {{tag: Tag, form: number, label: string, detail: string, radius: number, points: number[][]}} Shape
   */
  const [CAPSULE, POLYGON, LINES, DOT, ARROW] = [0, 1, 2, 3, 4];
  const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const VIEWS = [
    ["side", "Side", "横"],
    ["front", "Front", "正面"],
    ["top", "Top", "上"],
  ];
  const box = /** @type {HTMLElement} */ (document.querySelector(".viewer"));
  /** @type {Scene} */
  const scene = JSON.parse(box.firstElementChild?.textContent ?? "");
  const state = { shot: 0, view: "side", left: false, zoom: 1, pan: [0, 0], playing: false };
  /** @type {(en: string, ja: string) => string} */
  const say = (en, ja) => (document.documentElement.lang === "ja" ? ja : en);

  /** @type {number[]} */
  const running = [];
  const unpacked = [scene.backdrop, ...scene.shots.map((shot) => shot[3])].map(([layout, digits]) => {
    let [count, value, weight] = [0, 0, 1];
    for (const digit of digits) {
      const bits = DIGITS.indexOf(digit);
      value += (bits & 31) * weight;
      weight *= 32;
      if (bits > 31) continue;
      running[count] = (running[count] ?? 0) + (value % 2 ? -(value - 1) / 2 : value / 2);
      [count, value, weight] = [count + 1, 0, 1];
    }
    return { layout: scene.layouts[layout], numbers: Int32Array.from(running.slice(0, count)) };
  });

  /**
   * The shapes of a shot, or at -1 of the backdrop, for the chosen facing.
   * @param {number} shot
   * @returns {Shape[]}
   */
  const shapesOf = (shot) => {
    const { layout, numbers } = unpacked[shot + 1];
    const flip = [state.left ? -1 : 1, 1, state.left && !scene.mirrored ? -1 : 1];
    const shapes = [];
    for (let at = 0; at < layout.length; at += 6 + layout[at + 5]) {
      const [tag, form, label, detail, radius, count] = layout.slice(at, at + 6);
      const points = layout
        .slice(at + 6, at + 6 + count)
        .map((place) => flip.map((sign, axis) => (sign * numbers[place + axis]) / 100));
      const [look, size] = [scene.tags[tag], form === CAPSULE ? numbers[radius] / 100 : 0];
      shapes.push({ tag: look, form, label: scene.texts[label], detail: scene.texts[detail], radius: size, points });
    }
    return shapes;
  };

  /** @type {(point: number[]) => number[]} */
  const project = ([x, y, z]) => (state.view === "front" ? [-z, y] : state.view === "top" ? [x, -z] : [x, y]);
  /** @type {Map<string, number[]>} Left, right, bottom and top over all shots, for each view and facing. */
  const extents = new Map();
  const extent = () => {
    const key = `${state.view} ${state.left}`;
    let edges = extents.get(key) ?? [Infinity, -Infinity, Infinity, -Infinity];
    for (let shot = 0; !extents.has(key) && shot < scene.shots.length; shot++) {
      for (const { points, radius } of shapesOf(shot)) {
        for (const [x, y] of points.map(project)) {
          edges = [
            Math.min(edges[0], x - radius),
            Math.max(edges[1], x + radius),
            Math.min(edges[2], y - radius),
            Math.max(edges[3], y + radius),
          ];
        }
      }
    }
    extents.set(key, edges[0] <= edges[1] ? edges : [-10, 10, 0, 20]);
    return extents.get(key) ?? edges;
  };

  /** @type {(() => void)[]} What keeps the controls in step with the state and the language. */
  const updates = [];
  /**
   * @template {keyof HTMLElementTagNameMap} Name
   * @param {HTMLElement} parent
   * @param {Name} name
   * @param {Partial<HTMLElementTagNameMap[Name]>} [properties]
   */
  const add = (parent, name, properties) => {
    const element = parent.appendChild(document.createElement(name));
    Object.assign(element, properties);
    return element;
  };
  const canvas = add(box, "canvas", { className: "stage" });
  const tip = add(box, "div", { className: "tip" });
  const strip = add(box, "canvas", { className: "strip", hidden: !scene.runs.length });
  const scrubber = add(box, "input", {
    type: "range",
    min: "0",
    max: String(scene.shots.length - 1),
    ariaLabel: "Frame",
  });
  const [controls, toggles] = [add(box, "div", { className: "row" }), add(box, "div", { className: "row" })];
  let [scale, origin] = [1, [0, 0]];
  /** @type {(point: number[]) => number[]} */
  const onCanvas = (point) => project(point).map((value, axis) => origin[axis] + (axis ? -value : value) * scale);

  /** @param {HTMLCanvasElement} element */
  const cleared = (element) => {
    [element.width, element.height] = [element.clientWidth * devicePixelRatio, element.clientHeight * devicePixelRatio];
    const pen = /** @type {CanvasRenderingContext2D} */ (element.getContext("2d"));
    pen.scale(devicePixelRatio, devicePixelRatio);
    return pen;
  };
  /** @param {string} name */
  const themed = (name) => getComputedStyle(box).getPropertyValue(name);

  /** @param {CanvasRenderingContext2D} pen */
  const drawGrid = (pen) => {
    const power = 10 ** Math.floor(Math.log10(40 / scale));
    const step = power * ([1, 2, 5].find((factor) => factor * power * scale >= 40) ?? 10);
    const size = [canvas.clientWidth, canvas.clientHeight];
    for (const axis of [0, 1]) {
      const sign = (axis ? -1 : 1) * (state.view === ["front", "top"][axis] ? -1 : 1);
      for (let n = Math.ceil(-origin[axis] / step / scale); origin[axis] + n * step * scale < size[axis]; n++) {
        const at = Math.round(origin[axis] + n * step * scale);
        pen.fillStyle = themed(n ? "--rule" : "--faint");
        pen.fillRect(axis ? 0 : at, axis ? at : 0, axis ? size[0] : 1, axis ? 1 : size[1]);
        pen.fillStyle = themed("--faint");
        pen.fillText(String(Number((sign * n * step).toFixed(3))), axis ? 4 : at + 3, axis ? at - 3 : size[1] - 4);
      }
    }
  };

  /** @param {Shape} shape */
  const pathOf = ({ form, points, radius }) => {
    const [path, placed] = [new Path2D(), points.map(onCanvas)];
    const [[x, y], [toX, toY]] = [placed[0] ?? [0, 0], placed[1] ?? placed[0] ?? [0, 0]];
    const heading = Math.atan2(toY - y, toX - x);
    if (form === CAPSULE || form === DOT) {
      const size = form === DOT ? Math.min(2.5, scale / 4) : radius * scale;
      path.arc(toX, toY, size, heading - Math.PI / 2, heading + Math.PI / 2);
      path.arc(x, y, size, heading + Math.PI / 2, heading - Math.PI / 2);
    } else if (form <= ARROW) {
      placed.forEach(([across, down], place) =>
        form === LINES && place % 2 === 0 ? path.moveTo(across, down) : path.lineTo(across, down),
      );
    }
    for (const turn of form === ARROW && Math.hypot(toX - x, toY - y) > 8 ? [-0.45, 0.45] : []) {
      path.moveTo(toX, toY);
      path.lineTo(toX - 8 * Math.cos(heading + turn), toY - 8 * Math.sin(heading + turn));
    }
    if (form === CAPSULE || form === POLYGON) path.closePath();
    return path;
  };

  const visible = () => [...shapesOf(-1), ...shapesOf(state.shot)].filter((shape) => !shape.tag.off);
  const draw = () => {
    const [pen, [left, right, bottom, top], width, height] = [
      cleared(canvas),
      extent(),
      canvas.clientWidth,
      canvas.clientHeight,
    ];
    scale = Math.max(1e-6, 0.88 * state.zoom * Math.min(width / (right - left + 1), height / (top - bottom + 1)));
    origin = [
      width / 2 - ((left + right) / 2 + state.pan[0]) * scale,
      height / 2 + ((bottom + top) / 2 + state.pan[1]) * scale,
    ];
    pen.font = "11px sans-serif";
    drawGrid(pen);
    pen.textAlign = "center";
    for (const shape of visible()) {
      const [path, { color, fill, stroke }] = [pathOf(shape), shape.tag];
      // Greys take the theme's ink, so that they show on a dark page.
      const parts = color.split(",").map(Number);
      pen.strokeStyle = Math.max(...parts) - Math.min(...parts) < 30 ? themed("--ink") : `rgb(${color})`;
      [pen.fillStyle, pen.lineWidth] = [`rgba(${color},${shape.form === DOT ? 1 : fill})`, stroke || 1];
      if (shape.form !== LINES && shape.form !== ARROW) pen.fill(path);
      pen.stroke(path);
      const [x, y] = onCanvas(shape.points[0] ?? [0, 0, 0]);
      pen.fillStyle = themed("--ink");
      pen.fillText(shape.label, x, y + (shape.form === DOT ? -6 : 4));
    }
    const [bar, each] = [cleared(strip), strip.clientWidth / Math.max(1, scene.shots.length - 1)];
    bar.fillStyle = themed("--rule");
    bar.fillRect(0, 0, strip.clientWidth, 10);
    for (const [tag, first, last, below] of scene.runs) {
      bar.fillStyle = `rgb(${scene.tags[tag].color})`;
      bar.fillRect(
        (first - scene.shots[0][0] - 0.5) * each,
        below ? 11 : 0,
        (last + 1 - first) * each - 1,
        below ? 3 : 10,
      );
    }
    updates.forEach((update) => update());
  };

  const address = () =>
    `#frame=${scene.shots[state.shot][0]}${state.view === "side" ? "" : `&view=${state.view}`}${state.left ? "&facing=left" : ""}`;
  /** @param {Partial<typeof state>} changes */
  const change = (changes) => {
    Object.assign(state, changes);
    tip.textContent = "";
    draw();
  };
  /** @param {number} by */
  const stepBy = (by) =>
    change({ playing: false, shot: (state.shot + by + scene.shots.length * 10) % scene.shots.length });
  const followAddress = () => {
    const asked = new URLSearchParams(location.hash.slice(1));
    const shot = scene.shots.findIndex(([frame]) => String(frame) === asked.get("frame"));
    const view = VIEWS.find(([name]) => name === asked.get("view"))?.[0] ?? "side";
    change(
      shot < 0 ? {} : { shot, view, left: asked.get("facing") === "left" && scene.mirrored !== null, playing: false },
    );
  };

  /** @type {(parent: HTMLElement, id: string, words: () => string, act: () => void, pressed?: () => boolean) => void} */
  const button = (parent, id, words, act, pressed) => {
    const element = add(parent, "button", { id, onclick: act });
    updates.push(() =>
      Object.assign(element, { textContent: words(), ariaPressed: pressed ? String(pressed()) : null }),
    );
  };
  const transport = add(controls, "span");
  const speed = add(controls, "select", { id: "speed", ariaLabel: "Speed" });
  const play = () => {
    change({ playing: !state.playing });
    let [due, before] = [0, performance.now()];
    const mine = (round += 1);
    /** @param {number} now */
    const tick = (now) => {
      if (!state.playing || mine !== round) return;
      [due, before] = [due + Math.max(0, now - before) * 0.06 * Number(speed.value), now];
      if (due >= 1) change({ shot: (state.shot + Math.floor(due)) % scene.shots.length });
      due %= 1;
      requestAnimationFrame(tick);
    };
    requestAnimationFrame(tick);
  };
  let round = 0;
  button(
    transport,
    "back",
    () => "‹",
    () => stepBy(-1),
  );
  button(transport, "play", () => (state.playing ? say("Pause", "停止") : say("Play", "再生")), play);
  button(
    transport,
    "next",
    () => "›",
    () => stepBy(1),
  );
  speed.append(...["0.1", "0.25", "0.5", "1"].map((value) => new Option(`${value}×`, value)));
  speed.value = scene.mirrored === null ? "1" : "0.25";
  const views = add(controls, "span");
  for (const [view, en, ja] of VIEWS)
    button(
      views,
      view,
      () => say(en, ja),
      () => change({ view, pan: [0, 0] }),
      () => state.view === view,
    );
  if (scene.mirrored !== null)
    button(
      controls,
      "facing",
      () => say("Face left", "左向き"),
      () => change({ left: !state.left }),
      () => state.left,
    );
  const zooms = add(controls, "span");
  button(
    zooms,
    "out",
    () => "−",
    () => change({ zoom: state.zoom / 1.4 }),
  );
  button(
    zooms,
    "in",
    () => "+",
    () => change({ zoom: Math.min(50, state.zoom * 1.4) }),
  );
  const link = add(controls, "a", { id: "frame" });
  updates.push(() => {
    const [, en, ja] = scene.shots[state.shot];
    Object.assign(link, {
      href: address(),
      textContent: say(en, ja),
      title: say("A link to this frame. Keys: ← → Home End Space", "このフレームへのリンク。キー: ← → Home End Space"),
    });
    scrubber.value = String(state.shot);
  });
  const drawn = new Set(
    unpacked
      .map(({ layout }, place) =>
        unpacked.findIndex((other) => other.layout === layout) === place ? shapesOf(place - 1) : [],
      )
      .flat()
      .map((shape) => shape.tag),
  );
  for (const tag of scene.tags.filter(({ words }) => words[0])) {
    const label = add(toggles, "label");
    if (drawn.has(tag))
      add(label, "input", { type: "checkbox", checked: !tag.off, onchange: () => ((tag.off = !tag.off), draw()) });
    add(label, "i").style.background = `rgb(${tag.color})`;
    const words = add(label, "span");
    updates.push(() => (words.textContent = say(tag.words[0], tag.words[1])));
  }

  scrubber.oninput = () => change({ playing: false, shot: Number(scrubber.value) });
  canvas.onpointerdown = canvas.onpointermove = (event) => {
    if (event.buttons && event.type === "pointermove")
      return change({ pan: [state.pan[0] - event.movementX / scale, state.pan[1] + event.movementY / scale] });
    /** @param {Shape} shape */
    const isUnder = (shape) => {
      const [[x, y], pen] = [onCanvas(shape.points[0] ?? [0, 0, 0]), canvas.getContext("2d")];
      if (shape.form === DOT) return Math.hypot(x - event.offsetX, y - event.offsetY) < 7;
      return pen?.isPointInPath(pathOf(shape), event.offsetX * devicePixelRatio, event.offsetY * devicePixelRatio);
    };
    const shape = visible()
      .filter((candidate) => candidate.detail && isUnder(candidate))
      .pop();
    const places = [
      ...new Set(shape?.points.map((point) => `(${point.map((value) => value.toFixed(2)).join(", ")})`)),
    ].join(" – ");
    const radius = shape?.radius ? ` · ${say("radius", "半径")} ${shape.radius}` : "";
    tip.textContent = shape
      ? `${say(shape.tag.words[0], shape.tag.words[1])}: ${shape.detail}\n${places}${radius}`
      : "";
  };
  addEventListener("keydown", (event) => {
    const typing =
      event.target instanceof Element &&
      event.target.matches(event.key === " " ? "input, select, button" : "input[type=search], select");
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = {
      ArrowLeft: () => stepBy(event.shiftKey ? -10 : -1),
      ArrowRight: () => stepBy(event.shiftKey ? 10 : 1),
      Home: () => stepBy(-state.shot),
      End: () => stepBy(-state.shot - 1),
      " ": play,
    };
    if (typing || event.altKey || event.ctrlKey || event.metaKey || !keys[event.key]) return;
    event.preventDefault();
    keys[event.key]?.();
  });
  addEventListener("hashchange", followAddress);
  addEventListener("resize", draw);
  document.addEventListener("ecb-look", draw);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
  followAddress();
}
