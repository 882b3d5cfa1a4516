// Follows a task until it ends. The server holds each question open a moment.
async function follow(form, status) {
  const [bar, aside] = ["progress", "#aside"].map((part) => form.querySelector(part));
  for (;;) {
    const answer = await fetch(form.dataset.step);
    const step = answer.ok ? await answer.json() : { ended: true };
    if (step.ended) return step;
    if (status.textContent !== step.words) status.textContent = step.words;
    if (!bar) continue;
    aside.textContent = step.notes;
    if (step.done) bar.value = step.done / step.total;
    else bar.removeAttribute("value");
  }
}

// A task's own page goes on to what it made. Any other screen stays, with whatever is typed on it.
async function showTask(form) {
  const [status, isElsewhere] = [form.querySelector("[role=status]"), form.matches(".elsewhere")];
  form.addEventListener("submit", (event) => {
    if (!isElsewhere) return;
    event.preventDefault();
    fetch(form.action, { method: "POST", body: new FormData(form), redirect: "manual" });
  });
  try {
    const { stopped } = await follow(form, status);
    if (!isElsewhere) return location.replace(location.href);
    status.textContent = stopped ? "Stopped." : "This has ended. Open it to see how it went.";
  } catch {
    status.textContent = "cardprint has stopped. Start it again.";
  }
  form.querySelector("button")?.remove();
}

// By the second click of a double click, another page may have put another button under the pointer.
addEventListener("click", (event) => event.detail > 1 && event.target.closest("button, a") && event.preventDefault());

// A form that the Back button brings is one to be sent anew.
addEventListener("pageshow", () => {
  for (const once of document.getElementsByName("once")) once.value = Math.random();
});

// A form that saves something asks before its typing is left behind.
function guardTyping(form) {
  form.addEventListener("input", () => (form.dataset.unsaved = "1"));
  form.addEventListener("submit", () => (form.dataset.unsaved = ""));
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='/']:not([target])");
    if (!link || !form.dataset.unsaved || event.ctrlKey || event.metaKey) return;
    if (confirm("What you typed here has not been saved. Leave without it?")) form.dataset.unsaved = "";
    else event.preventDefault();
  });
  addEventListener("beforeunload", (event) => form.dataset.unsaved && event.preventDefault());
}

// Choosing another game keeps what was typed in the fields that both have, but for the house rules.
function carryTyping(form) {
  const typed = new Map(JSON.parse(sessionStorage.getItem("carried")));
  sessionStorage.removeItem("carried");
  const part = (field) => (field.type === "checkbox" ? "checked" : "value");
  const fields = [...form.querySelectorAll("[id^=field-]:not([name^='rules.'])")];
  const usual = new Map(fields.map((field) => [field, field[part(field)]]));
  for (const field of fields.filter((field) => typed.has(field.id))) {
    const isOffered = !field.options || [...field.options].some((each) => each.value === typed.get(field.id));
    if (isOffered) field[part(field)] = typed.get(field.id);
  }
  document.querySelector(".tabs")?.addEventListener("click", ({ target }) => {
    if (!target.closest("a")) return;
    const changed = fields.filter((field) => field[part(field)] !== usual.get(field));
    sessionStorage.setItem("carried", JSON.stringify(changed.map((field) => [field.id, field[part(field)]])));
  });
}

document.querySelectorAll("form[data-step]").forEach(showTask);
document.querySelectorAll("form[data-unsaved]").forEach(guardTyping);
document.querySelectorAll("form[data-carried]").forEach(carryTyping);
