// @ts-check
"use strict";

/**
 * A position. Squares count from a1, rank by rank.
 * @typedef {object} Frame
 * @property {string} men A FEN letter or a dot for each square.
 * @property {number | null} check The square of a king in check.
 * @property {number[]} leaps The squares of pieces that may still leap.
 * @property {[number, number][]} waits Squares of waiting pieces, with their moves left.
 *
 * @typedef {{number: number, white: boolean, san: string, from: number, to: number, frame: Frame}} Step
 * @typedef {{text: string, share: number}} Score White's view, and White's expected share of the point.
 * @typedef {{name: string, sign: string}} Fault
 * @typedef {{step: Step, score: Score, fault: Fault | null, comment: string, better: Step[], betterScore: Score}} Ply
 * @typedef {{letter: string, name: string, moves: string, figure: {drawing: string, badge: string | null}}} Kind
 *
 * @typedef {object} Game
 * @property {string} white
 * @property {string} black
 * @property {string} result
 * @property {string[]} details
 * @property {number} files
 * @property {number} ranks
 * @property {Kind[]} kinds
 * @property {Frame} start
 * @property {Score} startScore
 * @property {Ply[]} plies
 */

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {{method: string, games: Game[]}} */
const { method, games } = JSON.parse(byId("data").textContent ?? "");

/** The side of a square, in the board's own units. */
const SIDE = 100;
const FAULTS = { inaccuracy: "Inaccuracies", mistake: "Mistakes", blunder: "Blunders" };

/** `ply` counts the moves played; `aside`, if not 0, those of the line that replaces the last one. */
const view = { game: games[0], ply: 0, aside: 0, flipped: false };

/**
 * Strings become text nodes, so nothing from a game file is ever read as markup.
 * @param {string} namespace
 * @returns {(tag: string, attributes?: Record<string, string | number>, ...children: (Node | string)[]) => Element}
 */
const maker = (namespace) => (tag, attributes = {}, ...children) => {
  const element = document.createElementNS(namespace, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
};
const html = maker("http://www.w3.org/1999/xhtml");
const svg = maker("http://www.w3.org/2000/svg");

/** @param {Step} step */
const numbered = (step) => `${step.number}${step.white ? "." : "..."} ${step.san}`;

/** @param {number} square @returns {[number, number]} Its top left corner. */
function corner(square) {
  const { files, ranks } = view.game;
  const [file, rank] = [square % files, Math.floor(square / files)];
  return view.flipped ? [(files - 1 - file) * SIDE, rank * SIDE] : [file * SIDE, (ranks - 1 - rank) * SIDE];
}

/** @param {number} square @param {...Element} parts */
const onSquare = (square, ...parts) => svg("g", { transform: `translate(${corner(square)})` }, ...parts);

/** @param {string} look */
const tile = (look) => svg("rect", { width: SIDE, height: SIDE, class: look, "shape-rendering": "crispEdges" });

/** A small disc with a sign on it. @param {string} look @param {number} x @param {number} y @param {string} sign */
const tag = (look, x, y, sign) =>
  svg("g", { class: `tag ${look}` }, svg("circle", { cx: x, cy: y, r: 16 }), svg("text", { x, y: y + 8 }, sign));

/** @param {Kind} kind @param {boolean} white */
function figure(kind, white) {
  const drawing = svg("use", { href: `#${kind.figure.drawing}`, class: `piece ${white ? "white" : "black"}` });
  const badge = kind.figure.badge ? [tag("letter", 80, 80, kind.figure.badge)] : [];
  return svg("g", {}, svg("title", {}, `${kind.name}: ${kind.moves}`), drawing, ...badge);
}

/** @param {Step} step */
function arrow(step) {
  const [[x, y], [toX, toY]] = [corner(step.from), corner(step.to)];
  const length = Math.hypot(toX - x, toY - y);
  const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  return svg("path", {
    class: "arrow",
    d: `M18 -8H${length - 40}v-15l36 23-36 23v-15H18z`,
    transform: `translate(${x + SIDE / 2} ${y + SIDE / 2}) rotate(${degrees})`,
  });
}

/** A square with its coordinates and its man. @param {Frame} frame @param {number} square @param {Step} [step] */
function drawSquare(frame, square, step) {
  const { files, ranks, kinds } = view.game;
  const [file, rank] = [square % files, Math.floor(square / files)];
  const [x, y] = corner(square);
  const parts = [tile((file + rank) % 2 ? "light" : "dark")];
  if (square === step?.from || square === step?.to) parts.push(tile("moved"));
  if (square === frame.check) parts.push(svg("circle", { cx: 50, cy: 50, r: 48, class: "check" }));
  if (x === 0) parts.push(svg("text", { x: 3, y: 21, class: "label" }, String(rank + 1)));
  if (y === (ranks - 1) * SIDE) parts.push(svg("text", { x: 3, y: 94, class: "label" }, "abcdefghijkl"[file]));

  const letter = frame.men[square];
  const kind = kinds.find((kind) => kind.letter === letter.toUpperCase());
  const wait = frame.waits.find(([waiting]) => waiting === square);
  if (kind) parts.push(svg("g", { class: wait ? "sleeping" : "" }, figure(kind, letter === kind.letter)));
  if (wait) parts.push(tag("wait", 18, 18, String(wait[1])));
  else if (frame.leaps.includes(square)) parts.push(tag("leap", 18, 18, "^"));
  return onSquare(square, ...parts);
}

function drawBoard() {
  const ply = view.game.plies[view.ply - 1];
  const step = view.aside ? ply.better[view.aside - 1] : ply?.step;
  const frame = step?.frame ?? view.game.start;
  const board = byId("board");
  board.replaceChildren(...[...frame.men].map((_, square) => drawSquare(frame, square, step)));
  board.classList.toggle("aside", view.aside > 0);
  board.setAttribute("aria-label", step ? `The board after ${numbered(step)}` : "The board at the start");
  if (ply?.fault && !view.aside) {
    board.append(arrow(ply.better[0]), onSquare(step.to, tag(ply.fault.name, 82, 18, ply.fault.sign)));
  }
}

function drawGraph() {
  const { plies, startScore } = view.game;
  const graph = byId("graph");
  const { width, height } = graph.getBoundingClientRect();
  const x = (/** @type {number} */ ply) => (ply / Math.max(plies.length, 1)) * width;
  const y = (/** @type {Score} */ score) => 4 + (1 - score.share) * (height - 8);
  const scores = [startScore, ...plies.map((ply) => ply.score)];
  const points = scores.map((score, ply) => `${x(ply)},${y(score)}`);
  const radius = Math.min(4.5, Math.max(2.5, x(1)));
  graph.replaceChildren(
    svg("polygon", { class: "share", points: `0,${height} ${points.join(" ")} ${width},${y(scores[plies.length])} ${width},${height}` }),
    svg("line", { class: "level", x2: width, y1: height / 2, y2: height / 2 }),
    svg("line", { class: "cursor", x1: x(view.ply), x2: x(view.ply), y2: height }),
    ...plies.flatMap(({ fault, score }, index) =>
      fault ? [svg("circle", { class: fault.name, cx: x(index + 1), cy: y(score), r: radius })] : []),
  );
}

/** @param {Ply} ply */
function betterLine(ply) {
  const buttons = ply.better.map((step, index) => {
    const button = html("button", {}, step.white || index === 0 ? numbered(step) : step.san);
    if (view.aside === index + 1) button.setAttribute("aria-current", "true");
    button.addEventListener("click", () => show(view.ply, index + 1));
    return button;
  });
  return html("p", {}, `Better (${ply.betterScore.text}): `, ...buttons);
}

function drawNote() {
  const ply = view.game.plies[view.ply - 1];
  const score = html("span", { class: "score" }, (ply?.score ?? view.game.startScore).text);
  if (!ply) {
    const help = "Step with the arrow keys, or click a move, the graph or either half of the board.";
    byId("note").replaceChildren(html("h2", {}, "Start", score), html("p", {}, help));
    return;
  }
  const verdict = html("small", { class: ply.fault?.name ?? "" }, ply.fault?.name ?? "");
  byId("note").replaceChildren(
    html("h2", {}, numbered(ply.step) + (ply.fault?.sign ?? ""), verdict, score),
    ply.fault ? betterLine(ply) : "",
    html("p", { class: "comment" }, ply.comment),
  );
}

function drawMoves() {
  const list = byId("moves");
  list.replaceChildren();
  view.game.plies.forEach(({ step, fault, score }, index) => {
    if (step.white || index === 0) list.append(html("span", {}, `${step.number}.`));
    if (!step.white && index === 0) list.append(html("span"));
    const san = html("span", {}, step.san + (fault?.sign ?? ""));
    const button = html("button", { class: fault?.name ?? "" }, san, html("span", { class: "score" }, score.text));
    button.addEventListener("click", () => show(index + 1));
    list.append(button);
  });
  list.append(html("span", { class: "result" }, view.game.result));
}

function markCurrentMove() {
  const list = byId("moves");
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const button = list.querySelectorAll("button")[view.ply - 1];
  button?.setAttribute("aria-current", "true");
  // Only the list scrolls: on a phone the board must stay in sight.
  const top = button?.offsetTop ?? 0;
  const hidden = top < list.scrollTop || top + 40 > list.scrollTop + list.clientHeight;
  if (hidden) list.scrollTop = top - list.clientHeight / 2;
}

function drawTally() {
  const count = (/** @type {boolean} */ white, /** @type {string} */ name) =>
    view.game.plies.filter(({ step, fault }) => step.white === white && fault?.name === name).length;
  const row = (/** @type {boolean} */ white) =>
    html("tr", {}, html("th", {}, white ? "White" : "Black"),
      ...Object.keys(FAULTS).map((name) => html("td", {}, String(count(white, name)))));
  const headings = Object.entries(FAULTS).map(([name, plural]) => html("th", { class: name }, plural));
  byId("tally").replaceChildren(html("tr", {}, html("th"), ...headings), row(true), row(false));
}

function drawLegend() {
  const { kinds, start, plies } = view.game;
  const frames = [start, ...plies.map((ply) => ply.step.frame)];
  const card = (/** @type {Element} */ picture, /** @type {string} */ name, /** @type {string} */ text) =>
    html("div", {}, svg("svg", { viewBox: "0 0 100 100" }, picture), html("p", {}, html("b", {}, name), text));
  const cards = kinds.map((kind) => card(figure(kind, true), `${kind.name} (${kind.letter})`, kind.moves));
  if (frames.some((frame) => frame.leaps.length)) {
    cards.push(card(tag("leap", 50, 50, "^"), "may leap", "has not yet used its first-move leap"));
  }
  if (frames.some((frame) => frame.waits.length)) {
    cards.push(card(tag("wait", 50, 50, "2"), "waiting", "acts after this many of its owner's moves"));
  }
  byId("legend").replaceChildren(...cards);
}

/** The ply of the next marked move, going round at the end; 0 if there is none. */
function nextMistake() {
  const { plies } = view.game;
  const later = plies.findIndex((ply, index) => ply.fault && index >= view.ply);
  return 1 + (later >= 0 ? later : plies.findIndex((ply) => ply.fault));
}

/** @param {number} ply @param {number} [aside] */
function show(ply, aside = 0) {
  const { plies } = view.game;
  view.ply = Math.max(0, Math.min(ply, plies.length));
  view.aside = Math.min(aside, plies[view.ply - 1]?.better.length ?? 0);
  drawBoard();
  drawGraph();
  drawNote();
  markCurrentMove();
  for (const id of ["first", "back"]) byId(id).toggleAttribute("disabled", view.ply === 0);
  for (const id of ["forward", "last"]) byId(id).toggleAttribute("disabled", view.ply === plies.length && !view.aside);
  byId("mistake").toggleAttribute("disabled", nextMistake() === 0);
}

/** @param {Game} game */
function openGame(game) {
  view.game = game;
  document.title = byId("players").textContent = `${game.white} – ${game.black}`;
  byId("details").textContent = game.details.join(" · ");
  byId("board").setAttribute("viewBox", `0 0 ${game.files * SIDE} ${game.ranks * SIDE}`);
  document.body.style.setProperty("--aspect", String(game.files / game.ranks));
  drawMoves();
  drawTally();
  drawLegend();
  show(0);
}

/** What each button does. @type {Record<string, () => void>} */
const actions = {
  first: () => show(0),
  back: () => (view.aside ? show(view.ply, view.aside - 1) : show(view.ply - 1)),
  forward: () => (view.aside ? show(view.ply, view.aside + 1) : show(view.ply + 1)),
  last: () => show(Infinity),
  mistake: () => show(nextMistake() || view.ply),
  flip: () => {
    view.flipped = !view.flipped;
    drawBoard();
  },
};

/** @type {Record<string, () => void>} */
const keys = {
  Home: actions.first, ArrowLeft: actions.back, ArrowRight: actions.forward, End: actions.last,
  m: actions.mistake, f: actions.flip, b: () => show(view.ply, 1), Escape: () => show(view.ply),
};

/** How far along an element the pointer is, from 0 to 1. @param {MouseEvent} event @param {Element} element */
function along(event, element) {
  const { left, width } = element.getBoundingClientRect();
  return (event.clientX - left) / width;
}

function listen() {
  const [board, graph, chooser] = [byId("board"), byId("graph"), /** @type {HTMLSelectElement} */ (byId("games"))];
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  document.addEventListener("keydown", (event) => {
    const action = keys[event.key] ?? keys[event.key.toLowerCase()];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  });
  board.addEventListener("click", (event) => (along(event, board) < 0.5 ? actions.back() : actions.forward()));
  const seek = (/** @type {MouseEvent} */ event) => show(Math.round(along(event, graph) * view.game.plies.length));
  graph.addEventListener("pointerdown", seek);
  graph.addEventListener("pointermove", (event) => event.buttons && seek(event));
  window.addEventListener("resize", drawGraph);

  games.forEach((game, index) => chooser.append(html("option", {}, `${index + 1}. ${game.white} – ${game.black}, ${game.result}`)));
  chooser.hidden = games.length < 2;
  chooser.addEventListener("change", () => openGame(games[chooser.selectedIndex]));
}

byId("method").textContent = method;
listen();
openGame(games[0]);
