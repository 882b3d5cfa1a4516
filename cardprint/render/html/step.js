// Steps through each playback. Every table is given, so nothing here knows how a game is played.
"use strict";

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const SWIPE = 40;
// What is open and how far each playback has got, so that a reload comes back to the same place.
const kept = history.state ?? { open: [], at: [] };
const [parts, playbacks] = ["details", ".playback"].map((selector) => [...document.querySelectorAll(selector)]);
let keeping;

// Browsers limit how often the history may be written.
function keep() {
  kept.open = parts.map((part) => part.open);
  clearTimeout(keeping);
  keeping = setTimeout(() => history.replaceState(kept, ""), 100);
}

// Each table's things, from the splices that lead to it.
function unpacked([things, changes]) {
  const row = [];
  return changes.map((splices) => {
    for (const splice of splices) row.splice(...splice);
    return row.map((number) => things[number]);
  });
}

// For each table: what led to it, and the plan and the notes for what comes next.
function beatsIn(list) {
  const beats = [{ notes: [] }];
  for (const element of list.querySelectorAll(":scope > ol > li, :scope > p")) {
    const beat = beats[beats.length - 1];
    if (element.matches(".plan")) Object.assign(beat, { plan: element, isNew: true });
    else if (element.matches(".note")) beat.notes.push(element);
    else if (element.matches(".done")) beats.push({ done: element, plan: beat.plan, notes: [] });
    else {
      const number = element.parentNode.start + [...element.parentNode.children].indexOf(element);
      beats.push({ done: element, number, plan: beat.plan, notes: [] });
    }
  }
  beats[beats.length - 1].plan = null;
  return beats;
}

function paragraph(kind, label, source) {
  const element = Object.assign(document.createElement("p"), { className: kind });
  if (label) element.append(Object.assign(document.createElement("small"), { textContent: label }), " ");
  if (source) element.append(...source.cloneNode(true).childNodes);
  return element;
}

// A card keeps its element from table to table, and so can be seen to move.
function draw(stage, marks, named, moving) {
  const before = new Map([...stage.children].map((use) => [use.dataset.name, use]));
  const animate = (use, frames) => use.animate(frames, { duration: moving ? 350 : 0, easing: "ease-in-out" });
  const flying = [];
  const uses = marks.map(([symbol, x, y, card]) => {
    const name = card ?? [symbol, x, y].join();
    const use = before.get(name) ?? document.createElementNS(stage.namespaceURI, "use");
    const from = use.style.transform;
    before.delete(name);
    use.dataset.name = name;
    use.setAttribute("href", symbol);
    use.classList.toggle("named", named.has(name));
    use.style.transform = `translate(${x}px, ${y}px)`;
    if (moving && from && from !== use.style.transform) flying.push([use, from]);
    else if (moving && card && !from) animate(use, { opacity: [0, 1] });
    return use;
  });
  stage.replaceChildren(...uses, ...flying.map(([use]) => use));
  for (const [use, from] of flying) {
    // It flies over the others, and then takes its place among them.
    animate(use, { transform: [from, use.style.transform] }).onfinish = () => {
      if (stage.marks === marks) stage.replaceChildren(...uses);
    };
  }
  stage.marks = marks;
}

function enliven(playback, index) {
  if (playback.matches(".live")) return;
  const stage = playback.querySelector(".stage");
  const list = playback.querySelector(".steps");
  const given = JSON.parse(playback.querySelector("script").textContent);
  const [tables, descriptions, beats] = [unpacked(given.marks), unpacked(given.words), beatsIn(list)];
  const [player, everyStep] = document.getElementById("player").content.cloneNode(true).children;
  const [back, next, slider, now, still, described] = [".back", ".next", "input", ".now", ".still", "ul"].map(
    (selector) => player.querySelector(selector),
  );
  const words = player.dataset;
  const last = beats.length - 1;
  const steps = Math.max(...beats.map((beat) => beat.number ?? 0));
  let at = -1;

  function show(wanted) {
    const to = Math.min(Math.max(wanted, 0), last);
    if (to === at) return;
    const { done, number, plan, isNew, notes } = beats[to];
    const count = number ? words.step.replace("{step}", number).replace("{steps}", steps) : to ? "" : words.start;
    const named = new Set([...(done?.querySelectorAll("span") ?? [])].map((card) => card.className));
    draw(stage, tables[to], named, at >= 0 && !calm.matches);
    // A plan is announced once, and then stays in sight until it is done.
    now.replaceChildren(
      paragraph("done", count, done),
      ...(plan && isNew ? [paragraph("plan", words.nextPlan, plan)] : []),
      ...notes.map((note) => paragraph("note", words.note, note)),
    );
    still.replaceChildren(...(plan && !isNew ? [paragraph("plan", words.plan, plan)] : []));
    const lines = descriptions[to].join("").split("\n");
    described.replaceChildren(...lines.map((line) => Object.assign(document.createElement("li"), { textContent: line })));
    back.setAttribute("aria-disabled", to === 0);
    next.setAttribute("aria-disabled", to === last);
    slider.setAttribute("aria-valuetext", count || done.textContent);
    slider.value = kept.at[index] = at = to;
    keep();
    // In large print the table is wider than a phone.
    const [x] = tables[to].filter((mark) => named.has(mark[3])).map((mark) => mark[1]);
    const view = stage.parentNode;
    if (x !== undefined) view.scrollLeft = (x / stage.viewBox.baseVal.width) * view.scrollWidth - view.clientWidth / 2;
  }

  slider.max = last;
  back.onclick = () => show(at - 1);
  next.onclick = () => show(at + 1);
  slider.oninput = () => show(slider.valueAsNumber);
  player.onkeydown = (event) => {
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: last }[event.key];
    if (to === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    show(to);
  };
  player.addEventListener("focusin", (event) => event.target.matches(":focus-visible") && playback.scrollIntoView());
  // A tap on the table, or a swipe to the left, is a step on.
  let pressed = null;
  stage.onpointerdown = (event) => (pressed = event.button ? null : event.clientX);
  stage.onpointerup = (event) => {
    if (pressed === null) return;
    show(event.clientX - pressed > SWIPE ? at - 1 : at + 1);
    pressed = null;
  };
  stage.onclick = () => next.focus({ preventScroll: true });

  show(kept.at[index] ?? 0);
  everyStep.append(list);
  playback.append(player, everyStep);
  playback.classList.add("live");
}

parts.forEach((part, index) => {
  part.open ||= kept.open[index];
  part.addEventListener("toggle", keep);
});
// Each is set up only when it is needed, so that a long page opens at once. A toggle comes too late for a quick Tab.
playbacks.forEach((playback, index) => {
  const closed = playback.closest("details:not([open])");
  if (closed) for (const event of ["click", "toggle"]) closed.addEventListener(event, () => enliven(playback, index));
  else enliven(playback, index);
});
