// Follows a task's progress, and shows its pages when it ends. The server holds each question open a moment.
async function follow(form) {
  const [bar, doing, aside] = ["progress", "#doing", "#aside"].map((part) => form.querySelector(part));
  for (;;) {
    const answer = await fetch(form.dataset.step);
    const step = answer.ok ? await answer.json() : { ended: true };
    if (step.ended) return location.replace(location.href);
    if (!doing) continue;
    const words = step.total ? `${step.doing}: ${step.done} of ${step.total}` : `${step.doing}…`;
    if (doing.textContent !== words) doing.textContent = words;
    aside.textContent = step.notes.join(" ").trim();
    if (step.done) bar.value = step.done / step.total;
    else bar.removeAttribute("value");
  }
}

const running = document.querySelector("form[data-step]");
if (running) {
  follow(running).catch(() => {
    running.querySelector("[role=status]").textContent = "cardprint has stopped. Start it again.";
  });
}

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

document.querySelectorAll("form[data-unsaved]").forEach(guardTyping);
document.querySelectorAll("form[data-carried]").forEach(carryTyping);
