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
    aside.textContent = step.notes.join(" ");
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
