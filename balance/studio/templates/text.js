// The scenario's text. A copy behind the field, which wraps just as it does, carries the line numbers and marks.
const text = (() => {
  const pane = $("#text"), field = $("textarea"), lines = $("#lines"), toggle = $("#show-text");
  const callout = Object.assign(document.createElement("p"), { className: "warning callout" });
  let gesture, typedAt = 0, unsent = false;

  function mirror() {
    callout.remove();
    const wanted = field.value.split("\n");
    while (lines.children.length > wanted.length) lines.lastChild.remove();
    wanted.forEach((words, number) => {
      const line = lines.children[number] ?? lines.appendChild(document.createElement("div"));
      if (line.textContent !== words) line.textContent = words;
    });
  }

  function mark(name, numbers) {
    for (const line of lines.querySelectorAll(`.${name}`)) line.classList.remove(name);
    const marked = numbers.map(number => lines.children[number]).filter(Boolean);
    for (const line of marked) line.classList.add(name);
    return marked[0];
  }

  function reveal(line) {
    if (line && (line.offsetTop < pane.scrollTop || line.offsetTop > pane.scrollTop + pane.clientHeight - 120)) {
      pane.scrollTop = line.offsetTop - pane.clientHeight / 3;
    }
  }

  function take(words) {
    const before = new Set(field.value.split("\n")), opened = field.dataset.file !== state.draft.file;
    let caret = 0;  // at the first difference, as after an undo in any editor
    while (caret < words.length && words[caret] === field.value[caret]) caret++;
    field.value = words;
    field.dataset.file = state.draft.file;
    field.setSelectionRange(opened ? 0 : caret, opened ? 0 : caret);
    mirror();
    reveal(mark("changed", opened ? [] : words.split("\n").flatMap((line, number) => (before.has(line) ? [] : number))));
  }

  function show(shown) {
    pane.hidden = !shown;
    toggle.ariaPressed = shown;
  }

  field.addEventListener("input", async () => {
    if (Date.now() - typedAt > 1000) gesture = newGesture();
    typedAt = Date.now();
    mirror();
    mark("changed", []);
    unsent = true;
    const typed = field.value, error = await server.send("write", { text: typed, gesture });
    if (typed === field.value) unsent = Boolean(error);
    refuse(error, $("#bar"));
  });
  field.addEventListener("keydown", ({ key }) => key === "Escape" && callout.remove());
  toggle.addEventListener("click", () => { show(pane.hidden); sessionStorage.text = pane.hidden ? "" : "shown"; });
  addEventListener("beforeunload", event => unsent && event.preventDefault());
  show(sessionStorage.text ?? innerWidth >= 1700);

  return {
    field,
    render(news) {
      const { draft, error } = state, other = field.dataset.file !== draft.file;
      if (other || (!server.behind && !unsent && field.value !== draft.text)) take(draft.text);
      const line = mark("wrong", error ? [Math.min(error.line, lines.children.length) - 1] : []);
      if (!line) return callout.remove();
      if (!("error" in news)) return;
      show(true);
      callout.textContent = error.text;
      callout.style.top = `${line.offsetTop + line.offsetHeight}px`;
      lines.after(callout);
      if (document.activeElement !== field) reveal(line);
    },
  };
})();
