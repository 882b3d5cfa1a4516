// Both parts ask the server for the page that it would show anyway, and take what is new from that.
const PAUSE_IN_TYPING = 900;
const WALL_REFRESH = 2500;

async function fetchPage(address, options) {
  const answer = await fetch(address, options);
  return new DOMParser().parseFromString(await answer.text(), "text/html");
}

function keepScores(form) {
  const all = (within, what) => [...within.querySelectorAll(what)];
  const boxes = (within) => all(within, "input[type=text]");
  const saw = (row) => row.querySelector("input[type=hidden]");
  const typed = (row) => JSON.stringify(boxes(row).map((box) => box.value.trim()));
  const isUnsaved = (row) => typed(row) !== JSON.stringify(JSON.parse(saw(row).value));
  const rows = all(form, "tbody tr");
  const onward = form.querySelector("#onward");
  let [saving, isWaiting, isLeaving, pause] = [Promise.resolve(), false, false];

  function complain(words) {
    const refusal = Object.assign(document.createElement("p"), { className: "refusal", textContent: words });
    form.querySelector("#trouble").replaceChildren(refusal);
  }

  // Typing goes on while the server answers, so only a hand that is still as it was sent takes new figures.
  function takeHand(row, fresh, sent) {
    const isAsSent = typed(row) === sent;
    if (isAsSent || typed(fresh) === sent) saw(row).value = saw(fresh).value;
    boxes(fresh).forEach((freshBox, at) => {
      const box = boxes(row)[at];
      box.ariaInvalid = freshBox.ariaInvalid;
      if (!isAsSent || box.value.trim() === freshBox.value) return;
      box.value = freshBox.value;
      if (box === document.activeElement) box.select();
    });
  }

  function take(page, sent) {
    const isOver = page.querySelector("#totals .won");
    for (const row of rows) {
      const fresh = page.getElementById(row.id);
      if (fresh) takeHand(row, fresh, sent.get(row));
      const isSpare = (!fresh || fresh.hidden) && !isUnsaved(row);
      const hasFocus = row.contains(document.activeElement);
      if (isSpare && hasFocus && isOver) onward.focus();
      row.hidden = isSpare && (isOver || !hasFocus);
    }
    for (const part of all(document, "[data-fresh]")) {
      const fresh = page.getElementById(part.id);
      if (fresh && fresh.innerHTML !== part.innerHTML) part.replaceChildren(...fresh.childNodes);
    }
  }

  async function send(button) {
    isWaiting = false;
    const body = new URLSearchParams(new FormData(form));
    if (button?.name) body.set(button.name, button.value);
    const sent = new Map(rows.map((row) => [row, typed(row)]));
    let page;
    try {
      page = await fetchPage(form.action, { method: "POST", body });
    } catch {
      return complain("cardprint has stopped. Hands marked Saved are safe. Start it again to type the others.");
    }
    if (page.getElementById("grid")) take(page, sent);
    else complain(`Not saved. ${page.querySelector("[role=alert]").textContent}`);
  }

  // One save at a time, in order.
  function save(button) {
    clearTimeout(pause);
    if (button || !isWaiting) saving = saving.then(() => send(button));
    isWaiting = true;
    return saving;
  }

  form.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(save, PAUSE_IN_TYPING);
  });
  form.addEventListener("change", () => save());
  addEventListener("focus", () => save());

  form.addEventListener("focusin", ({ target }) => {
    const next = target.closest("tbody tr")?.nextElementSibling;
    if (next && !form.querySelector("#totals .won")) next.hidden = false;
  });

  form.addEventListener("keydown", (event) => {
    const shown = boxes(form).filter((box) => !box.closest("tr").hidden);
    const [at, across] = [shown.indexOf(event.target), boxes(rows[0]).length];
    const step = { Enter: event.shiftKey ? -1 : 1, ArrowDown: across, ArrowUp: -across }[event.key];
    if (at < 0 || !step || event.isComposing) return;
    event.preventDefault();
    const next = shown[at + step] ?? (step === 1 ? onward : event.target);
    next.focus();
    next.select?.();
  });

  form.addEventListener("submit", async (event) => {
    if (isLeaving) return;
    event.preventDefault();
    const [button, row] = [event.submitter, event.submitter.closest("tr")];
    await save(row && button);
    const refused = row ?? rows.find(isUnsaved);
    if (refused) boxes(refused)[0].select(), boxes(refused)[0].focus();
    else if (button === onward) {
      isLeaving = true;
      setTimeout(() => form.requestSubmit(onward));
    }
  });

  document.addEventListener("click", async (event) => {
    const link = event.target.closest("a[href^='/']");
    if (!link || event.ctrlKey || event.metaKey || !rows.some(isUnsaved)) return;
    event.preventDefault();
    await save();
    location.assign(link.href);
  });
  addEventListener("beforeunload", (event) => rows.some(isUnsaved) && event.preventDefault());
  // The Back button may bring a grid whose saved figures are out of date.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}

// A name too long for its row gets smaller type, since two that are cut short may look the same.
function fitNames() {
  for (const name of document.querySelectorAll(".columns bdi")) {
    for (let percent = 100; percent >= 20; percent -= 5) {
      name.style.fontSize = `${percent}%`;
      if (name.offsetHeight <= name.closest("li").clientHeight) break;
    }
  }
}

// If the scores can't be read for a while, the last standings stay up, and say so.
async function refreshWall(shown) {
  const wall = document.getElementById("wall");
  const fresh = await fetchPage(location.href).then((page) => page.getElementById("wall"), () => undefined);
  const isStuck = !fresh || ("stuck" in fresh.dataset && wall.querySelector(".columns"));
  if (isStuck) {
    const why = fresh === undefined ? "cardprint has stopped" : "the scores need the scorekeeper’s attention";
    shown = "";
    document.getElementById("stage").textContent = `Not up to date: ${why}`;
  } else if (fresh.innerHTML !== shown) {
    shown = fresh.innerHTML;
    wall.replaceWith(fresh);
    fitNames();
  }
  setTimeout(refreshWall, WALL_REFRESH, shown);
}

if (document.getElementById("grid")) keepScores(document.getElementById("grid"));
if (document.getElementById("wall")) {
  setTimeout(refreshWall, WALL_REFRESH, document.getElementById("wall").innerHTML);
  document.fonts.ready.then(fitNames);
  addEventListener("resize", fitNames);
}
