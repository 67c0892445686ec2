// Puts the parts on the page, and sends the commands of its buttons.
function runReportScripts(within) {
  for (const { text } of document.querySelectorAll("#report-scripts [type]")) {
    within.appendChild(Object.assign(document.createElement("script"), { text })).remove();
  }
}

function showSections(html) {
  const box = $("#sections"), pane = $("#answer"), top = pane.scrollTop;
  box.innerHTML = html;
  runReportScripts(box);
  pane.scrollTop = top;
}

function enable(button, enabled) {
  button.ariaDisabled = !enabled;  // not `disabled`, which would drop the keyboard's focus
}

function render(news) {
  const { draft, flags } = state, arrived = $(draft ? "#studio" : "#start").hidden;
  $("#start").hidden = Boolean(draft);
  $("#studio").hidden = !draft;
  document.title = draft ? `${draft.unsaved ? "• " : ""}${draft.file} · balance studio` : "balance studio";
  if ("start" in news) morph($("#start"), state.start);
  if (arrived) refuse("");
  if (!draft) return void (delete text.field.dataset.file);
  if (arrived) news = state;

  $("#file bdi").textContent = draft.file;
  $("#file small").textContent = draft.unsaved ? "not saved" : "saved";
  $("#conflict").hidden = !draft.conflict;
  $("#broken").hidden = !flags.broken;
  $("#inputs").inert = flags.broken;
  $("#pin").textContent = flags.pinned ? "Unpin" : "Pin these rules";
  $("#first").className = flags.old ? "old" : "";
  $("#sections").className = flags.oldSections ? "old" : "";
  $("#download").title = flags.settled ? "" : "The report is ready once the answer has settled.";
  enable($("#download"), flags.settled);
  enable($("#bar [data-do=reload]"), draft.unsaved);
  for (const name of ["undo", "redo"]) enable($(`[data-do=${name}]`), draft[name]);
  for (const part of ["status", "tasks", "first"]) if (part in news) morph($(`#${part}`), state[part]);
  for (const part of [controls, squares, text]) part.render(news);
  if ("sections" in news) showSections(state.sections);
  placeRefusal();
}

async function press(button) {
  const { do: name, key, ...values } = button.dataset, beside = button.closest(".field, .choices, .task, .banner") ?? $("#bar");
  if (["save", "close"].includes(name) && !await squares.settle()) return;
  if (["undo", "redo", "reload", "close"].includes(name)) squares.close();
  // The button may be gone afterwards, and the keyboard must not lose its place.
  if (["apply_fix", "drop_fix", "fix"].includes(name)) $("#answer").focus({ preventScroll: true });
  if (button.closest(".is-entry")) $("summary", button.closest(".group")).focus({ preventScroll: true });
  const error = await server.send(name, values);
  refuse(error, beside);
  if (error) return;
  if (name === "fix" || name === "pin") $("#answer").scrollTop = 0;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button || button.ariaDisabled === "true") return;
  if (button.id === "pin") button.dataset.do = state.flags.pinned ? "unpin" : "pin";
  if (button.id === "download") Object.assign(document.createElement("a"), { href: `report${server.token}`, download: "" }).click();
  if (button.dataset.focus) $(`#${button.dataset.focus}`).focus();
  if (button.dataset.do) press(button);
});

$("#tasks").addEventListener("submit", async event => {
  event.preventDefault();
  const form = event.target, error = await server.send("keep", { name: $("input", form).value });
  refuse(error, form.closest(".task"));
});

addEventListener("keydown", event => {
  if (!state.draft || !(event.ctrlKey || event.metaKey) || event.altKey) return;
  const name = { s: "save", z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
  const { target } = event, typing = target.matches("input:is([type=text], [type=number], :not([type]))") && target.value !== target.defaultValue;
  if (!name || (typing && name !== "save")) return;
  event.preventDefault();
  if (typing && target.dataset.path) target.dispatchEvent(new Event("change", { bubbles: true }));
  press($(`#bar [data-do=${name}]`));
});

runReportScripts($("#report-scripts"));  // which gives drawBoard
server.listen();
